"""Grounding a sheet with clingo.

Any fact that could ever hold, and any move that could ever be legal, is left to free choice. What
remains of the rules is then the game's propnet.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence

import clingo

from tandem.games._gdl import limits
from tandem.games._gdl.logic import ARITIES, checked, relation
from tandem.games._gdl.propnet import GroundProgram
from tandem.games._gdl.syntax import GdlRule, Literal
from tandem.games._gdl.terms import MAX_NESTING, Term, arguments, name_of, variables

_TABLE_ARITIES, _LONGEST_TABLE = (4, 5), 5000  # of relations that may tell a board's shape
_CHOICES = """
{ true(F) } :- init(F).
{ true(F) } :- next(F), @modest(F) = 1.
{ does(R, M) } :- legal(R, M).
"""


Refuse = Callable[[str, int | None], None]  # takes a cause and a line, and does not return


class Grounder(clingo.Observer):
    def __init__(self, refuse: Refuse, factor: int) -> None:
        self._refuse, self._most = refuse, factor * limits.GROUND_RULES
        self.bodies: dict[int, list[Sequence[int]]] = defaultdict(list)
        self.growing: dict[str, int] = {}  # for a fact's name, the line of a rule that nests terms
        self._numbers: dict[str, int] = {}
        self._words: list[str] = []
        self.rules = 0  # so far

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.rules += 1
        if self.rules > self._most:
            self._refuse(limits.too_large(f"it has over {self._most:,} ground rules"), None)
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


def ground_program(
    rules: Sequence[GdlRule], roles: Sequence[str], grounder: Grounder
) -> GroundProgram:
    program, used = [_CHOICES], checked(rules)
    for rule in used:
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
    tables = []
    for name, arity in sorted({relation(rule.head) for rule in used}):
        if arity in _TABLE_ARITIES:
            found = control.symbolic_atoms.by_signature(grounder.term(name), arity)
            rows = list(itertools.islice(found, _LONGEST_TABLE))
            if 0 < len(rows) < _LONGEST_TABLE and all(row.is_fact for row in rows):
                tables.append([[*map(grounder.text, row.symbol.arguments)] for row in rows])
    return GroundProgram(roles, atoms, grounder.bodies, tables)
