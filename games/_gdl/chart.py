"""Guessing a board from a sheet's facts: a grid, boards within boards, lines, piles and counters.

In a grid, a fact's first coordinate runs to the right and its second upwards.
"""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tandem.games._gdl.look import Look, refusal
from tandem.games._gdl.terms import naturally
from tandem.games._kernel.grid import Cell, Centre

Words = tuple[str, ...]
Rows = Mapping[int, Words]  # the arguments of a relation's facts, by the fact's number
Point = tuple[float, float]

LINE, TOKEN = "(line)", "(token)"  # kinds of piece that no sheet can name
_MOST, _TALLEST, _MOST_PILES = 26, 40, 12  # cells to a side; tokens in a pile
_GAP, _RISE = 0.2, math.sqrt(3) / 2  # between small boards; from one row of hexagons to the next
_FLAT = re.compile(r"\(([^()]+)\)")


def words_of(text: str) -> Words:
    """Of a fact or a move, unless it has brackets within brackets."""
    return tuple(matched[1].split()) if (matched := _FLAT.fullmatch(text)) else ()


@dataclass
class Chart:
    columns: Words = ()  # the grid's labels
    rows: Words = ()
    width: float = 0
    height: float = 0
    places: dict[Cell, Centre] = field(default_factory=dict)
    named: dict[Words, tuple[Cell, str]] = field(default_factory=dict)  # and how to say them
    placings: dict[int, list[tuple[Cell, str]]] = field(default_factory=dict)  # cell and kind
    in_grid: frozenset[int] = frozenset()  # those of these facts
    counters: dict[int, tuple[Cell, str, str]] = field(default_factory=dict)  # role and number
    captions: list[tuple[float, float, str]] = field(default_factory=list)
    dots: list[Point] = field(default_factory=list)
    sides: dict[str, list[Point]] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)

    def add(self, place: Centre) -> Cell:
        """A cell beyond the grid."""
        self.places[cell := Cell(len(self.places), len(self.rows))] = place
        return cell


def chart_of(
    facts: Sequence[str],
    roles: Sequence[str],
    tables: Sequence[Sequence[Sequence[str]]],
    games: Sequence[Sequence[Collection[int]]],
    look: Look,
) -> Chart | None:
    """`games` has the facts that held in each state of some random games."""
    relations: dict[tuple[str, int], dict[int, Words]] = defaultdict(dict)
    for number, words in enumerate(map(words_of, facts)):
        if words[1:]:
            relations[words[0], len(words) - 1][number] = words[1:]
    names = {re.findall(r"[^\s()]+", fact)[0] for fact in facts}
    if unknown := {*look.hide, *filter(None, [look.board])} - names:
        raise refusal(f"{min(unknown):.40} names no fact: they are {', '.join(sorted(names)):.200}")
    chart, states = Chart(), [state for game in games for state in game]
    offered = {key: rows for key, rows in relations.items() if look.board in ("", key[0])}
    lines = next((rows for rows in relations.values() if _are_lines(rows)), {})
    grids = [
        (("cell" in name, arity == 3, len(rows)), grid)
        for (name, arity), rows in offered.items()
        if rows is not lines and (grid := _grid_in(name, rows, states, tables, bool(look.board)))
    ]
    if grids:
        _draw_grid(chart, max(grids, key=lambda one: one[0])[1], tables, look.hexagons)
    if lines:
        _draw_lines(chart, lines)
    for (name, _), rows in offered.items():
        if not chart.places and _are_piles(name, rows, roles, games, bool(look.board)):
            _draw_piles(chart, rows)
    if not chart.places:
        if look.board:
            raise refusal(f"the facts named {look.board} are neither a grid nor piles")
        return None
    scores = [key for key, rows in relations.items() if _are_counters(rows, roles, states)]
    _draw_counters(chart, {name: relations[name, arity] for name, arity in scores}, roles)
    for (name, _), rows in relations.items():
        # Whose turn it is shows anyway, and what outnumbers the pieces is the rules' bookkeeping.
        if name.endswith("control") or len(rows) >= max(len(chart.placings), 100):
            chart.hidden.update(rows)
    hidden = (re.findall(r"[^\s()]+", fact)[0] in look.hide for fact in facts)
    chart.hidden.update(itertools.compress(itertools.count(), hidden))
    return chart


@dataclass(frozen=True)
class _Grid:
    pieces: Mapping[int, tuple[Words, str]]  # each fact's key, and its kind of piece
    at: Mapping[Words, tuple[str, str]]  # each key's column and row
    block: tuple[int, int] = (_MOST, _MOST)  # the size of a small board


def _axes(keys: Collection[Sequence[str]]) -> list[list[str]]:
    return [sorted(set(axis), key=naturally) for axis in zip(*keys, strict=True)]


def _grid_in(
    name: str,
    rows: Rows,
    states: Sequence[Collection[int]],
    tables: Sequence[Sequence[Sequence[str]]],
    chosen: bool,
) -> _Grid | None:
    """The coordinates are the fewest first words that only one fact has at a time, or the last."""
    arity = len(next(iter(rows.values())))

    def tells_apart(size: int) -> bool:
        keys = ([rows[fact][:size] for fact in state if fact in rows] for state in states)
        return all(len(set(held)) == len(held) for held in keys)

    size = 2 if arity < 4 else next(filter(tells_apart, range(2, min(arity, 4) + 1)), 2)
    for start in [0, 1][: 1 + (arity == 3)] if arity > 1 else ():
        pieces = {
            fact: (row[start : start + size], " ".join(row[:start] + row[start + size :]) or name)
            for fact, row in rows.items()
        }
        keys = {key for key, _ in pieces.values()}
        axes = _axes(keys)
        whole = len(keys) == math.prod(map(len, axes)) and min(map(len, axes[-2:])) >= 3
        if arity == 2 and tells_apart(1):  # one value for each name is a pile, or the like
            return None
        grid = _Grid(pieces, {(x, y): (x, y) for x, y in itertools.product(*axes[:2])})
        grid = grid if size == 2 else _nested(pieces, axes, tables)
        if max(map(len, _axes(grid.at.values()))) <= _MOST and (whole or chosen or "cell" in name):
            return grid
    return None


def _nested(
    pieces: Mapping[int, tuple[Words, str]],
    axes: Sequence[Sequence[str]],
    tables: Sequence[Sequence[Sequence[str]]],
) -> _Grid:
    """Small boards that have one number lie as a table of the sheet says, or in reading order."""
    *boards, xs, ys = axes
    keys, block = set(itertools.product(*axes)), (len(xs), len(ys))
    for table in tables:
        given = {tuple(row[:-2]): (row[-2], row[-1]) for row in table}
        if given.keys() == keys and len(set(given.values())) == len(table):
            return _Grid(pieces, given, block)
    across, at = math.isqrt(len(boards[0]) - 1) + 1, {}
    for key in keys:
        *board, x, y = (axis.index(word) for axis, word in zip(axes, key, strict=True))
        i, j = board if board[1:] else (board[0] % across, across - 1 - board[0] // across)
        at[key] = str(1 + i * len(xs) + x), str(1 + j * len(ys) + y)
    return _Grid(pieces, at, block)


def _slant(cells: Mapping[Words, Cell], tables: Sequence[Sequence[Sequence[str]]]) -> int:
    """By a table that gives each cell six neighbours: 1 if a row lies right of the one above."""
    for table in tables:
        pairs = [(cells.get(tuple(row[:2])), cells.get(tuple(row[2:]))) for row in table]
        steps = {a and b and (b.column - a.column, b.row - a.row) for a, b in pairs}
        for slant in (1, -1):
            if steps == {(1, 0), (-1, 0), (0, 1), (0, -1), (-slant, 1), (slant, -1)}:
                return slant
    return 0


def _spoken(key: Words) -> str:
    *board, x, y = key
    cell = f"{x}{y}" if x.isalpha() and len(x) == 1 and y.isdecimal() else f"{x},{y}"
    return f"{cell} in {','.join(board)}" if board else cell


def _draw_grid(
    chart: Chart, grid: _Grid, tables: Sequence[Sequence[Sequence[str]]], hexagons: bool | None
) -> None:
    xs, ys = _axes(grid.at.values())
    ys.reverse()
    cells = {key: Cell(xs.index(x), ys.index(y)) for key, (x, y) in grid.at.items()}
    slant = 0 if hexagons is False else _slant(cells, tables) or int(bool(hexagons))

    def point(column: float, row: float) -> Point:
        if slant:
            return column + 0.5 + (row if slant > 0 else len(ys) - 1 - row) / 2, 0.58 + row * _RISE
        within = min(max(column, 0), len(xs) - 1), min(max(row, 0), len(ys) - 1)
        x, y = (_GAP * (at // size) for at, size in zip(within, grid.block, strict=True))
        return column + 0.5 + x, row + 0.5 + y

    right, bottom = len(xs) - 1, len(ys) - 1
    chart.columns, chart.rows = tuple(xs), tuple(ys)
    chart.width = max(point(right, row)[0] for row in (0, bottom)) + 0.5
    chart.height = point(0, bottom)[1] + (0.58 if slant else 0.5)
    chart.places = {c: Centre(*point(*c), "hexagon" if slant else "square") for c in cells.values()}
    chart.named = {key: (cell, _spoken(key)) for key, cell in cells.items()}
    chart.placings = {fact: [(cells[key], kind)] for fact, (key, kind) in grid.pieces.items()}
    chart.in_grid = frozenset(chart.placings)
    rim = 0.78 if slant else 0.56
    left, top, far, low = -rim, -rim, right + rim, bottom + rim
    chart.sides = {
        "top": [point(-0.4, top), point(right + 0.4, top)],
        "bottom": [point(-0.4, low), point(right + 0.4, low)],
        "left": [point(left, -0.4), point(left, bottom + 0.4)],
        "right": [point(far, -0.4), point(far, bottom + 0.4)],
    }
    out = -1.2 if slant else -0.5 - 0.036 * max(chart.width, chart.height)
    for key, cell in cells.items():  # a small board's own numbers are those that moves have
        chart.captions += [(*point(cell.column, out), key[-2])] * (not cell.row)
        chart.captions += [(*point(out, cell.row), key[-1])] * (not cell.column)
        if len(key) == 3 and cell.column in (0, right) and cell.row in (0, bottom):
            corner = (at - out if at else out for at in cell)
            chart.captions.append((*point(*corner), f"[{key[0]}]"))


def _are_lines(rows: Rows) -> bool:
    """Such as (line 1 1 1 2), from each dot to the next."""
    ends = list(rows.values())
    if len(ends) < 4 or not all(len(row) == 4 and all(map(str.isdecimal, row)) for row in ends):
        return False
    numbers = [[*map(int, row)] for row in ends]
    near = all(abs(a - c) + abs(b - d) == 1 for a, b, c, d in numbers)
    return near and max(map(max, numbers)) <= _MOST


def _draw_lines(chart: Chart, rows: Rows) -> None:
    """A grid that fits between the dots is of the boxes, and any other gives way."""
    dots = {end for row in rows.values() for end in (row[:2], row[2:])}
    xs, ys = _axes(dots)
    ys.reverse()
    if (len(chart.columns), len(chart.rows)) != (len(xs) - 1, len(ys) - 1):
        vars(chart).update(vars(Chart()))
    chart.places = {cell: place._replace(shape="bare") for cell, place in chart.places.items()}
    chart.width, chart.height, chart.named = len(xs) - 1, len(ys) - 1, {}
    chart.dots = [(xs.index(x), ys.index(y)) for x, y in sorted(dots)]
    out = -0.05 * max(chart.width, chart.height) - 0.08
    chart.captions = [(n, out, x) for n, x in enumerate(xs)] + [
        (out, n, y) for n, y in enumerate(ys)
    ]
    for fact, (a, b, c, d) in rows.items():
        middle = (xs.index(a) + xs.index(c)) / 2, (ys.index(b) + ys.index(d)) / 2
        turned = chart.named.get((c, d, a, b))
        cell = turned[0] if turned else chart.add(Centre(*middle, "down" if a == c else "across"))
        chart.named[a, b, c, d] = cell, f"{a},{b} to {c},{d}"
        chart.placings[fact] = [(cell, LINE)]


def _amounts(rows: Rows, state: Collection[int]) -> list[tuple[Words, int]]:
    return [(rows[fact][:-1], int(rows[fact][-1])) for fact in state if fact in rows]


def _are_piles(
    name: str,
    rows: Rows,
    roles: Sequence[str],
    games: Sequence[Sequence[Collection[int]]],
    chosen: bool,
) -> bool:
    """Such as (heap a 3): amounts that never grow, unless the name says that they are piles."""
    if not all(len(row) < 3 and row[-1].isdecimal() for row in rows.values()):
        return False
    tallest = max(int(row[-1]) for row in rows.values())
    if not 0 < tallest <= _TALLEST or len({row[:-1] for row in rows.values()}) > _MOST_PILES:
        return False
    if chosen or re.search("heap|pile|stack", name):
        return True
    totals = ([sum(n for _, n in _amounts(rows, state)) for state in game] for game in games)
    falling = all(a >= b for game in totals for a, b in itertools.pairwise(game))
    return falling and not any(row[0] in roles for row in rows.values())


def _draw_piles(chart: Chart, rows: Rows) -> None:
    names = sorted({row[:-1] for row in rows.values()}, key=lambda name: naturally(str(name)))
    tallest = max(int(row[-1]) for row in rows.values())
    across = tallest if tallest <= 15 else 10  # tokens in a row

    def place(count: int) -> Centre:
        return Centre(count % across + 0.5, chart.height + count // across + 0.5, "bare")

    for name in names:
        chart.captions.append((min(across / 2, 1), chart.height + 0.2, "".join(name)))
        chart.height += 0.4
        own = {fact: int(row[-1]) for fact, row in rows.items() if row[:-1] == name}
        cells = [chart.add(place(count)) for count in range(max(own.values()))]
        chart.placings |= {fact: [(cell, TOKEN) for cell in cells[:n]] for fact, n in own.items()}
        chart.height += max(math.ceil(len(cells) / across), 1) + 0.2
    chart.width = across


def _are_counters(rows: Rows, roles: Sequence[str], states: Sequence[Collection[int]]) -> bool:
    """Such as (score white 3), with one for each role at all times."""
    if not all(len(row) == 2 and row[0] in roles and row[1].isdecimal() for row in rows.values()):
        return False
    held = (sorted(role for (role,), _ in _amounts(rows, state)) for state in states)
    return all(who == sorted(roles) for who in held)


def _draw_counters(chart: Chart, counters: Mapping[str, Rows], roles: Sequence[str]) -> None:
    """Under the board."""
    for name, rows in counters.items():
        if rows.keys().isdisjoint(chart.placings):
            middle, y = chart.width / 2, chart.height + 0.9
            cells = [chart.add(Centre(middle + side, y, "bare")) for side in (-1.4, 1.4)]
            chart.counters |= {f: (cells[roles.index(r)], r, n) for f, (r, n) in rows.items()}
            chart.captions.append((middle, y, name.replace("_", " ")))
            chart.height += 1.2
