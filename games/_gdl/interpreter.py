"""Any rule sheet, by its ground rules: for one role or many, in turn or at once.

It is far slower than a propnet, and makes no demand beyond those of the language.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from tandem.games._errors import SheetError
from tandem.games._gdl.graphs import components
from tandem.games._gdl.grounding import Grounder, ground_program
from tandem.games._gdl.logic import all_roles
from tandem.games._gdl.look import look_of
from tandem.games._gdl.propnet import Atom, GroundProgram
from tandem.games._gdl.syntax import read_rules
from tandem.games._gdl.terms import naturally

Values = list[bool]  # by clingo's number for an atom. The first is for one that always holds


def _refuse(cause: str, line: int | None = None) -> NoReturn:
    raise SheetError(cause, line)


class Interpreter:
    def __init__(self, text: str) -> None:
        rules = read_rules(text)
        self.roles = all_roles(rules)
        ground = ground_program(rules, self.roles, Grounder(_refuse, look_of(text).limit))
        self._atoms = {
            name: {key: atoms[key] or 0 for key in sorted(atoms, key=lambda k: naturally(str(k)))}
            for name, atoms in ground.atoms.items()
        }
        self.start = tuple(fact for (fact,) in self._atoms["init"])
        numbers = (abs(n) for bodies in ground.bodies.values() for body in bodies for n in body)
        named = (n for atoms in self._atoms.values() for n in atoms.values())
        self._size = 1 + max(0, *ground.bodies, *numbers, *named)
        self._inspect = _compiled(ground, ("legal", "goal", "terminal"))
        self._advance = _compiled(ground, ("next",))

    def _values(self, facts: Iterable[str]) -> Values:
        values, true = [True] + [False] * self._size, self._atoms["true"]
        for fact in facts:
            values[true[fact,]] = True
        return values

    def inspect(self, facts: Iterable[str]) -> tuple[bool, dict[str, Any], dict[str, Any]]:
        """Whether it is terminal, and each role's legal moves and goal values."""
        self._inspect(values := self._values(facts))

        def by_role(name: str) -> dict[str, list[str]]:
            holding = [key for key, atom in self._atoms[name].items() if values[atom]]
            return {role: [what for who, what in holding if who == role] for role in self.roles}

        terminal = any(values[atom] for atom in self._atoms["terminal"].values())
        return terminal, by_role("legal"), by_role("goal")

    def advance(self, facts: Iterable[str], moves: Mapping[str, str]) -> tuple[str, ...]:
        values = self._values(facts)
        for move in moves.items():
            values[self._atoms["does"][move]] = True
        self._advance(values)
        return tuple(fact for (fact,), atom in self._atoms["next"].items() if values[atom])


def _compiled(ground: GroundProgram, keywords: Iterable[str]) -> Callable[[Values], None]:
    """A function that derives these. Its source holds nothing of the sheet but atoms' numbers."""
    inputs: set[Atom] = {*ground.atoms["true"].values(), *ground.atoms["does"].values()}

    def needs(atom: int) -> list[int]:
        return sorted({abs(n) for body in ground.bodies.get(atom, ()) for n in body} - inputs)

    def derivation(atom: int) -> str:
        ways = (
            " and ".join(f"{'not ' * (n < 0)}v[{abs(n)}]" for n in body) or "True"
            for body in ground.bodies.get(atom, ())
        )
        return f"v[{atom}] = {' or '.join(ways) or 'False'}"

    roots = [atom for name in keywords for atom in ground.atoms[name].values() if atom]
    lines = ["def derive(v):", " pass"]
    for cycle in components(roots, needs):
        if cycle[1:]:  # recursive rules are applied until nothing new follows
            count = f"sum(map(v.__getitem__, {tuple(cycle)}))"
            lines += [" known = -1", f" while known < (known := {count}):"]
        lines += [f" {' ' * bool(cycle[1:])}{derivation(atom)}" for atom in cycle]
    namespace: dict[str, Callable[[Values], None]] = {}
    exec("\n".join(lines), namespace)
    return namespace["derive"]
