"""Reading a rule sheet's text. In the prefix form, letter case does not matter."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tandem.games._errors import SheetError
from tandem.games._gdl.infix import infix_sentences, is_infix
from tandem.games._gdl.terms import MAX_NESTING, Term, arguments, checked_word, name_of, show

MAX_ALTERNATIVES, MAX_RULES = 4096, 100_000

_TOKEN = re.compile(r"\n|;[^\n]*|[()]|[^\s();]+")
_CONNECTIVES = ("<=", "not", "or", "and", "distinct")


class Literal(NamedTuple):
    holds: bool
    atom: Term  # which may be (distinct a b)


@dataclass(frozen=True)
class GdlRule:
    """Without `or`: a rule that had one has become several."""

    line: int
    head: Term
    body: tuple[Literal, ...]


def read_rules(text: str) -> list[GdlRule]:
    rules: list[GdlRule] = []
    for line, sentence in (infix_sentences if is_infix(text) else _sentences)(text):
        if name_of(sentence) != "<=":
            sentence = ("<=", sentence)
        if not arguments(sentence):
            raise SheetError("a rule needs a head after <=", line)
        head, *body = arguments(sentence)
        for alternative in _alternatives(("and", *body), True, line):
            rules.append(GdlRule(line, _atom(head, line), alternative))
        if len(rules) > MAX_RULES:
            raise SheetError(f"it is too large: the limit is {MAX_RULES:,} rules", line)
    return rules


def _sentences(text: str) -> Iterator[tuple[int, Term]]:
    line, unclosed = 1, list[tuple[int, list[Term]]]()
    for token in _TOKEN.findall(text.lower()):
        line += token == "\n"
        if token[0] in "\n;":
            continue
        if token == "(":
            unclosed.append((line, []))
            if len(unclosed) > MAX_NESTING:
                raise SheetError(f"brackets nest more than {MAX_NESTING} deep", unclosed[0][0])
            continue
        if token == "<=" and len(unclosed) > 1:
            raise SheetError(f"this ( is not closed before the rule on line {line}", unclosed[0][0])
        if token == ")" and not unclosed:
            raise SheetError("this ) closes nothing", line)
        began, term = (
            _closed(*unclosed.pop()) if token == ")" else (line, checked_word(token, line))
        )
        if unclosed:
            unclosed[-1][1].append(term)
        else:
            yield began, term
    if unclosed:
        raise SheetError("this ( is never closed", unclosed[0][0])


def _closed(line: int, parts: list[Term]) -> tuple[int, Term]:
    """(terminal) is the same as terminal."""
    if not parts or not isinstance(parts[0], str) or parts[0].startswith("?"):
        raise SheetError(f"{show(tuple(parts)):.60} must begin with a name", line)
    return line, tuple(parts) if parts[1:] else parts[0]


def _atom(term: Term, line: int) -> Term:
    if name_of(term) in _CONNECTIVES or name_of(term).startswith("?"):
        raise SheetError(f"{show(term):.60} cannot stand here: a relation is needed", line)
    return term


def _alternatives(formula: Term, holds: bool, line: int) -> list[tuple[Literal, ...]]:
    """The ways in which a formula can hold, or fail."""
    name, parts = name_of(formula), arguments(formula)
    if (count := {"not": 1, "distinct": 2}.get(name, len(parts))) != len(parts):
        raise SheetError(
            f"{name} takes {count} argument{'s' * (count > 1)}, not {len(parts)}", line
        )
    if name == "not":
        return _alternatives(parts[0], not holds, line)
    if name not in ("and", "or"):
        return [(Literal(holds, formula if name == "distinct" else _atom(formula, line)),)]
    every = (name == "and") == holds
    ways: list[tuple[Literal, ...]] = [()] if every else []
    for part in parts:
        more = _alternatives(part, holds, line)
        if (len(ways) * len(more) if every else len(ways) + len(more)) > MAX_ALTERNATIVES:
            raise SheetError(f"its `or`s give more than {MAX_ALTERNATIVES:,} cases: split it", line)
        ways = [a + b for a, b in itertools.product(ways, more)] if every else ways + more
    return ways
