"""One rule table, from the grid that a designer types."""

import re
from collections.abc import Collection, Mapping, Sequence

from tandem.engine._fuzzy.inference import MAX_ALTERNATIVES
from tandem.engine._fuzzy.tables import BOOLEAN_TERMS, Rule, Vocabulary
from tandem.studies._common.toml.syntax import plain_key
from tandem.studies._common.words import suggest

MAX_COLUMNS = 10

_ANY = ("any", "*", "-")
_SPELLINGS = {"true": "yes", "y": "yes", "false": "no", "n": "no", "med": "medium"}
_WORD = re.compile(r"&|[^\s|,;&]+")  # cells may come from a spreadsheet or from Markdown


class GridError(Exception):
    pass


def read_grid(
    text: str,
    vocabulary: Vocabulary,
    fuzzy: Mapping[str, tuple[str, ...]],
    tables: Collection[str],
) -> tuple[Rule, ...]:
    """A heading of inputs that ends with `decision`, and a rule on each line below it."""
    lines = [line.partition("#")[0] for line in text.splitlines()]
    rows = [_WORD.findall(line) for line in lines if re.search(r"[^\s|,;:=+-]", line)]
    if not rows or rows[0][-1].lower() != "decision":
        raise GridError("its first line must name its inputs, and end with the word decision")
    columns = _columns([plain_key(word) for word in rows[0][:-1]], vocabulary, fuzzy)
    rules = []
    for number, row in enumerate(rows[1:], 1):
        try:
            if len(row) <= len(columns):
                raise GridError(f"it needs a word for each of {', '.join([*columns, 'decision'])}")
            outputs = _outputs(row[len(columns) :], vocabulary, tables)
            rules.append(Rule(_condition(row, columns), outputs))
        except GridError as error:
            raise GridError(f"rule {number} ({' '.join(row)[:80]}): {error}") from None
    if (case := _uncovered([rule.condition for rule in rules], columns)) is not None:
        words = " and ".join(f"{name} is {term}" for name, term in case.items())
        raise GridError(f"no rule covers the case that {words}" if case else "it has no rules")
    return tuple(rules)


def _columns(
    names: Sequence[str], vocabulary: Vocabulary, fuzzy: Mapping[str, tuple[str, ...]]
) -> dict[str, tuple[str, ...]]:
    if len(names) > MAX_COLUMNS:
        raise GridError(f"it has more than {MAX_COLUMNS} inputs: hand over to another table")
    for name in names:
        if name not in vocabulary.inputs:
            raise GridError(
                f"{name[:40]!r} is an unknown input: {suggest(name, vocabulary.inputs)}"
            )
        if name in vocabulary.numbers and name not in fuzzy:
            raise GridError(f"{name} is a number, so it needs a range and peaks under [inputs]")
        if names.count(name) > 1:
            raise GridError(f"{name} heads two columns")
    return {name: fuzzy.get(name, BOOLEAN_TERMS) for name in names}


def _condition(row: Sequence[str], columns: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    condition = {}
    for word, (name, terms) in zip(row, columns.items(), strict=False):
        known, plain = {term.lower(): term for term in terms}, word.lower()
        if term := known.get(_SPELLINGS.get(plain, plain)):
            condition[name] = term
        elif plain not in _ANY:
            raise GridError(f"{name} cannot be {word[:40]!r}: use {', '.join(terms)} or any")
    return condition


def _outputs(
    words: Sequence[str], vocabulary: Vocabulary, tables: Collection[str]
) -> tuple[tuple[str, ...], ...]:
    names, joints = words[::2], [word.lower() for word in words[1::2]]
    if len(names) == len(joints) or set(joints) - {"&", "else"}:
        raise GridError("it has a word too many, or its decisions are not joined by & or else")
    alternatives: list[list[str]] = []
    for word, joint in zip(names, ["else", *joints], strict=True):
        # A table and a decision may share a name. Then capitals mean the table.
        name = plain_key(word)
        if name.upper() in tables and (word.isupper() or name not in vocabulary.decisions):
            name = name.upper()
        elif name not in vocabulary.decisions:
            known = [*vocabulary.decisions, *tables]
            raise GridError(f"{word[:40]!r} is no decision or table: {suggest(word, known)}")
        if any(name in names for names in alternatives):
            raise GridError(f"it names {name} twice")
        if joint == "else":
            alternatives.append([])
        alternatives[-1].append(name)
    if len(alternatives) > MAX_ALTERNATIVES:
        raise GridError(f"it has more than {MAX_ALTERNATIVES} alternatives")
    return tuple(map(tuple, alternatives))


def _uncovered(
    conditions: Sequence[Mapping[str, str]], columns: Mapping[str, tuple[str, ...]]
) -> dict[str, str] | None:
    """A case that meets none of the conditions, with as few inputs as it takes to say so."""
    if not conditions:
        return {}
    if any(columns.keys().isdisjoint(condition) for condition in conditions):
        return None
    name = next(name for name in columns if any(name in condition for condition in conditions))
    rest = {other: terms for other, terms in columns.items() if other != name}
    for term in columns[name]:
        case = _uncovered([c for c in conditions if c.get(name, term) == term], rest)
        if case is not None:
            return {name: term, **case}
    return None
