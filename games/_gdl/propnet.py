"""From ground rules to a propnet. `layout` describes the result."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tandem.games._errors import SheetError
from tandem.games._gdl import layout as at
from tandem.games._gdl import limits
from tandem.games._gdl.gates import Gates
from tandem.games._gdl.graphs import components
from tandem.games._gdl.layout import FALSE, FAN_IN, TRUE
from tandem.games._gdl.packing import pack
from tandem.games._gdl.terms import naturally

_UNTYPABLE = re.compile(r":|^[^(]*,|^[0-9]+\.")

Atom = int | None  # clingo's number, or None for one that always holds


@dataclass(frozen=True)
class GroundProgram:
    roles: Sequence[str]
    atoms: Mapping[str, Mapping[tuple[str, ...], Atom]]  # for each keyword, by its arguments
    bodies: Mapping[int, Sequence[Sequence[int]]]  # each atom's rules; a negative number is `not`
    tables: Sequence[Sequence[Sequence[str]]]  # the rows of some relations that never change


def build(ground: GroundProgram, factor: int) -> dict[str, Any]:
    atoms = ground.atoms
    facts = sorted((fact for (fact,) in atoms["true"]), key=naturally)
    moves = [
        (role, move)
        for role in ground.roles
        for move in sorted((move for who, move in atoms["legal"] if who == role), key=naturally)
    ]
    if len(moves) > limits.MOST_MOVES:
        raise SheetError(f"it has {len(moves):,} moves, and the limit is {limits.MOST_MOVES:,}")
    if len(facts) > (most := factor * limits.FACTS):
        raise SheetError(limits.too_large(f"it has {len(facts):,} facts, and may have {most:,}"))
    for _, move in moves:
        if _UNTYPABLE.search(move):
            raise SheetError(
                f"the move {move:.60} could not be told apart in a list of moves: a move must have "
                "no colon, and outside brackets no comma and no start like 1."
            )
    inputs = [atoms["true"][fact,] for fact in facts] + [atoms["does"][move] for move in moves]
    counts = [sum(who == role for who, _ in moves) for role in ground.roles]
    gates, values = Gates(len(facts), counts), {atom: 2 * n for n, atom in enumerate(inputs, 1)}
    values[None] = TRUE
    roots = [
        atom for name in ("next", "legal", "goal", "terminal") for atom in atoms[name].values()
    ]
    _define(gates, values, [atom for atom in roots if atom], ground.bodies)

    def literal(keyword: str, *arguments: str) -> int:
        return values[atoms[keyword][arguments]] if arguments in atoms[keyword] else FALSE

    goals = [
        (ground.roles.index(role), _goal_value(value), literal("goal", role, value))
        for role, value in sorted(atoms["goal"])
        if role in ground.roles
    ]
    nexts, legals = [literal("next", f) for f in facts], [literal("legal", *move) for move in moves]
    propnet = _laid_out(gates, 1 + len(inputs), nexts, legals, literal("terminal"), goals)
    propnet[at.SECONDS_MOVES] = counts[0]
    pack(propnet)
    return {
        "propnet": propnet,
        "facts": facts,
        "moves": [move for _, move in moves],
        "tables": ground.tables,
        "start": [number for number, fact in enumerate(facts) if (fact,) in atoms["init"]],
    }


def _goal_value(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise SheetError(f"a goal value must be a whole number from 0 up, and not {text:.40}")
    return int(text)


def _define(
    gates: Gates,
    values: dict[Atom, int],
    roots: Sequence[int],
    bodies: Mapping[int, Sequence[Sequence[int]]],
) -> None:
    """Give a literal to each atom that the roots depend on."""

    def needs(atom: int) -> list[int]:
        parts = set(itertools.chain.from_iterable(bodies.get(atom, ())))
        return sorted(part for part in map(abs, parts) if part not in values)

    def derived(atom: int) -> int:
        parts = set(itertools.chain.from_iterable(bodies.get(atom, ())))
        literal = {part: values[abs(part)] ^ (part < 0) for part in parts}.__getitem__
        return gates.either(frozenset(tuple(sorted(map(literal, b))) for b in bodies.get(atom, ())))

    for cycle in components(roots, needs):
        if len(cycle) == 1 and cycle[0] not in needs(cycle[0]):
            values[cycle[0]] = derived(cycle[0])
            continue
        first = len(gates.units)
        values.update({atom: 2 * gates.node() for atom in cycle})
        for atom in reversed(cycle):
            gates.connect(values[atom] // 2, (derived(atom),))
        gates.units[first:] = [[node for unit in gates.units[first:] for node in unit]]
        gates.recursive.add(first)


def _parts(gates: Gates, wanted: Mapping[int, Iterable[int]]) -> dict[int, list[int]]:
    """The units of each part. One that no part needs is dropped."""
    needed_by: dict[int, int] = {}
    for part, literals in wanted.items():
        for literal in literals:
            needed_by[literal // 2] = needed_by.get(literal // 2, 0) | 1 << part
    parts: dict[int, list[int]] = {part: [] for part in range(at.SHARED, at.END)}
    for place in reversed(range(len(gates.units))):
        users = 0
        for node in gates.units[place]:
            users |= needed_by.get(node, 0)
        if users:
            for node in gates.units[place]:
                for literal in gates.inputs[node]:
                    needed_by[literal // 2] = needed_by.get(literal // 2, 0) | users
            alone = users == 1 << at.STEPPING
            shared = users >> at.STEPPING & 1
            inspected = users >> at.INSPECTION & 1
            part = (
                at.STEPPING
                if alone
                else at.SHARED
                if shared
                else at.INSPECTION
                if inspected
                else at.SCORING
            )
            parts[part].append(place)
    return {part: places[::-1] for part, places in parts.items()}


def _laid_out(
    gates: Gates,
    inputs: int,
    nexts: Sequence[int],
    legals: Sequence[int],
    terminal: int,
    goals: Sequence[tuple[int, int, int]],
) -> list[int]:
    wanted = {
        at.STEPPING: nexts,
        at.INSPECTION: [*legals, terminal],
        at.SCORING: [g[2] for g in goals],
    }
    order: list[int] = []
    propnet = [0] * at.HEADER
    for part, places in _parts(gates, wanted).items():
        propnet[part] = len(propnet)
        for place in places:
            start, recursive = inputs + len(order), place in gates.recursive
            order += gates.units[place]
            if recursive or len(propnet) == propnet[part] or propnet[-1]:
                propnet += [start, 0, int(recursive)]
            propnet[-2] = inputs + len(order)
    propnet[at.END] = len(propnet)
    numbers = {node: number for number, node in enumerate([*range(inputs), *order])}

    def renumbered(literal: int) -> int:
        return 2 * numbers[literal // 2] + literal % 2

    lists = {
        at.NEXT: map(renumbered, nexts),
        at.LEGAL: map(renumbered, legals),
        at.GOALS: (
            n for player, value, literal in goals for n in (player, value, renumbered(literal))
        ),
        at.GATES: (
            renumbered(x)
            for node in order
            for x in (*gates.inputs[node], *[TRUE] * FAN_IN)[:FAN_IN]
        ),
    }
    for place, numbers_ in lists.items():
        propnet[place] = len(propnet)
        propnet += numbers_
    propnet[at.FACTS], propnet[at.MOVES] = len(nexts), len(legals)
    propnet[at.FIRST_GATE], propnet[at.NODES] = inputs, inputs + len(order)
    propnet[at.TERMINAL] = renumbered(terminal)
    propnet[at.FIRSTS_IDLE] = propnet[at.SECONDS_IDLE] = FALSE
    return propnet
