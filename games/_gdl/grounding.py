"""Grounding a sheet with clingo, in a process of its own so that it can be held to limits.

Any fact that could ever hold, and any move that could ever be legal, is left to free choice. What
remains of the rules is then the game's propnet. The sheet comes on standard input, and the propnet
leaves as JSON.
"""

import contextlib
import gc
import json
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import clingo

from tandem.games._errors import SheetError
from tandem.games._gdl import limits
from tandem.games._gdl.logic import ARITIES, checked, roles_of
from tandem.games._gdl.propnet import GroundProgram, build
from tandem.games._gdl.syntax import (
    MAX_NESTING,
    GdlRule,
    Literal,
    Term,
    arguments,
    name_of,
    read_rules,
    variables,
)

_CHOICES = """
{ true(F) } :- init(F).
{ true(F) } :- next(F), @modest(F) = 1.
{ does(R, M) } :- legal(R, M).
"""


Refuse = Callable[[str, int | None], None]  # takes a cause and a line, and does not return


class _Grounder(clingo.Observer):
    def __init__(self, refuse: Refuse) -> None:
        self._refuse = refuse
        self.bodies: dict[int, list[Sequence[int]]] = defaultdict(list)
        self.growing: dict[str, int] = {}  # for a fact's name, the line of a rule that nests terms
        self._numbers: dict[str, int] = {}
        self._words: list[str] = []
        self._rules = 0

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._rules += 1
        if self._rules > limits.GROUND_RULES:
            limit = f"the limit is {limits.GROUND_RULES:,} rules"
            self._refuse(f"it is too large to ground: {limit}", None)
        if not choice:
            self.bodies[head[0]].append(body)

    def modest(self, fact: clingo.Symbol) -> clingo.Symbol:
        depth, level = 0, [fact]
        while level:
            depth, level = depth + 1, [part for term in level for part in term.arguments]
            if depth > MAX_NESTING or len(level) > 1000:
                name = self.word(fact.name)
                self._refuse(
                    f"it is too large to ground: facts named {name} could grow without end; count "
                    "with a table such as (succ 1 2), and not by nesting terms",
                    self.growing.get(name),
                )
        return clingo.Number(1)

    def word(self, name: str) -> str:
        return self._words[int(name[1:])]

    def term(self, term: Term) -> str:
        """A sheet's words need not be clingo's, so each is known to it by a number."""
        if not isinstance(term, str):
            return f"{self.term(term[0])}({','.join(map(self.term, term[1:]))})"
        number = self._numbers.setdefault(term, len(self._numbers))
        if number == len(self._words):
            self._words.append(term)
        return f"{'V' if term.startswith('?') else 'w'}{number}"

    def literal(self, literal: Literal) -> str:
        holds, atom = literal
        name, parts = name_of(atom), [] if isinstance(atom, str) else [*map(self.term, atom[1:])]
        if name == "distinct":
            return ("!=" if holds else "=").join(parts)
        name = name if name in ARITIES else self.term(name)
        return f"{'' if holds else 'not '}{name}({','.join(parts)})"

    def text(self, symbol: clingo.Symbol) -> str:
        name, parts = self.word(symbol.name), symbol.arguments
        return f"({' '.join([name, *map(self.text, parts)])})" if parts else name


def ground(sheet: str) -> dict[str, Any]:
    rules = read_rules(sheet)
    return build(ground_program(rules, roles_of(rules), _refuse))


def ground_program(rules: Sequence[GdlRule], roles: Sequence[str], refuse: Refuse) -> GroundProgram:
    grounder, program = _Grounder(refuse), [_CHOICES]
    for rule in checked(rules):
        if name_of(rule.head) == "next":
            (fact,) = arguments(rule.head)
            if any(arguments(part) and variables(part) for part in arguments(fact)):
                grounder.growing.setdefault(name_of(fact), rule.line)
        body = "; ".join(map(grounder.literal, rule.body))
        program.append(f"{grounder.literal(Literal(True, rule.head))} :- {body}.")
    control = clingo.Control(["--warn=none"])
    control.register_observer(grounder, replace=True)
    control.add("\n".join(program))
    control.ground(context=grounder)
    atoms = {
        name: {
            tuple(map(grounder.text, atom.symbol.arguments)): None if atom.is_fact else atom.literal
            for atom in control.symbolic_atoms.by_signature(name, arity)
        }
        for name, arity in ARITIES.items()
    }
    return GroundProgram(roles, atoms, grounder.bodies)


def _refuse(cause: str, line: int | None = None) -> None:
    """At once: clingo would take a while to unwind."""
    print(json.dumps({"cause": cause, "line": line}), flush=True)
    os._exit(0)


def _main() -> None:
    with contextlib.suppress(ImportError, OSError, ValueError):  # not every system has these
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (2 * limits.SECONDS,) * 2)  # should its owner die
        resource.setrlimit(resource.RLIMIT_AS, (limits.BYTES, limits.BYTES))
    gc.disable()  # it would walk a million rules again and again
    try:
        print(json.dumps(ground(sys.stdin.buffer.read().decode())), flush=True)
    except SheetError as error:
        _refuse(error.cause, error.line)
    os._exit(0)


if __name__ == "__main__":
    _main()
