"""A sheet's board: whose each piece is, and which cells a move is clicked on."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tandem.games._gdl.chart import LINE, TOKEN, Chart
from tandem.games._gdl.kernels import SheetState
from tandem.games._gdl.look import Look, refusal
from tandem.games._gdl.wording import MoveWords
from tandem.games._kernel.grid import BUTTONS_IN_A_ROW, Board, Cell, Grid, Piece, Plan

STYLE = "sheet"
_BLANKS = ("b", "blank", "e", "empty", "free", "none", "open")
_FEWEST_MOVES = 8  # of one kind of piece, all by one player, after which it is theirs
_MOST_BUTTON_ROWS = 4


class SampledMove(NamedTuple):
    """A move of a random game, and the facts before and after it."""

    before: Sequence[int]
    player: int
    move: str
    after: Sequence[int]


def _owner(piece: str, roles: Sequence[str]) -> int | None:
    """By the names alone: x is xplayer's, and wk is white's."""
    for likenesses in (
        [role in piece.split() for role in roles],
        [role.startswith(piece) or role in piece[: None if role[1:] else 1] for role in roles],
        [len(piece) == 2 and piece[0] == role[0] for role in roles],
    ):
        if sum(likenesses) == 1:
            return likenesses.index(True)
    return None


def _kinds_at(chart: Chart, facts: Sequence[int]) -> dict[Cell, list[str]]:
    kinds: dict[Cell, list[str]] = defaultdict(list)
    for fact in facts:
        for cell, kind in chart.placings.get(fact, ()):
            kinds[cell].append(kind)
    return kinds


def _blank(chart: Chart, start: Sequence[int], roles: Sequence[str]) -> str:
    """b is blank only where every cell says what it holds. Elsewhere it may be black."""
    held = Counter(chart.placings[fact][0][1] for fact in start if fact in chart.in_grid)
    whole = held.total() == len({chart.placings[fact][0][0] for fact in chart.in_grid})
    blanks = (kind for kind, _ in held.most_common() if kind in _BLANKS and kind not in roles)
    return next(blanks, "") if whole else ""


def _movers(chart: Chart, samples: Sequence[SampledMove], words: MoveWords) -> dict[str, int]:
    """The kinds that only one player is seen to put where their moves end."""
    players: dict[str, list[int]] = defaultdict(list)
    for sample in samples:
        for cell in words.cells(sample.move)[-1:]:
            for kind in _kinds_at(chart, sample.after).get(cell, ()):
                players[kind].append(sample.player)
    return {
        k: who[0] for k, who in players.items() if who.count(who[0]) == len(who) >= _FEWEST_MOVES
    }


def _pieces(
    kinds: Sequence[str], roles: Sequence[str], movers: Mapping[str, int], look: Look
) -> dict[str, Piece]:
    """A player's only kind of piece needs no label. Nobody's piece is drawn as the third kind."""
    owners = {kind: _owner(kind, roles) for kind in kinds}
    if len(kinds) == 2 and list(owners.values()).count(None) == 1:
        owners = dict.fromkeys(kinds)  # one likeness of two may be a coincidence
    for kind in (kind for kind, owner in owners.items() if owner is None):
        # A king is seldom seen, but wk is of the side of wp.
        kin = {who for other, who in movers.items() if len(other) == 2 and other[0] == kind[0]}
        owners[kind] = movers.get(kind, min(kin) if len(kin) == len(kind) - 1 == 1 else None)
    owners |= {kind: roles.index(role) for kind, role in look.owners.items()}
    counts, pieces = Counter(owners.values()), {}
    for kind, owner in owners.items():
        alone = len(kinds) == 1 if owner is None else counts[owner] == 1
        label = " ".join(word for word in kind.split() if word not in roles) * (not alone)
        side = "" if owner is None else roles[owner]
        pieces[kind] = Piece(2 if owner is None else owner, 0, look.labels.get(kind, label), side)
    return pieces


def _button_rows(moves: Sequence[str], words: MoveWords, clicked: set[str]) -> int:
    """For the most moves that could need a button at once."""
    alike = Counter(
        tuple(words.cells(move))
        for move in set(moves)
        if words.cells(move) or move.split()[0] not in clicked
    )
    most = max(alike.pop((), 2) - 1, *alike.values(), 1)  # one of them is the idle move
    return min(math.ceil(most / BUTTONS_IN_A_ROW), _MOST_BUTTON_ROWS)


def board_of(
    chart: Chart,
    moves: Sequence[str],
    roles: Sequence[str],
    words: MoveWords,
    samples: Sequence[SampledMove],
    look: Look,
    holding: Callable[[SheetState], list[int]],
    step: Callable[[SheetState, int], SheetState],
) -> Board[SheetState]:
    blank = look.blank or _blank(chart, samples[0].before, roles)
    held = {kind for fact in chart.in_grid for _, kind in chart.placings[fact]}
    kinds = sorted(held - {blank})
    if unknown := ({*look.owners, *look.labels} - {*kinds}) | ({blank} - {"", *held}):
        raise refusal(f"{min(unknown):.40} is no piece: they are {', '.join(kinds):.200}")
    looks = _pieces(kinds, roles, _movers(chart, samples, words), look)
    looks |= dict.fromkeys((LINE, TOKEN), Piece(2))

    def placed(facts: Sequence[int]) -> dict[Cell, Piece]:
        pieces = {}
        for cell, every in _kinds_at(chart, facts).items():
            if here := [kind for kind in dict.fromkeys(every) if kind != blank]:
                pieces[cell] = Piece(2, label="+".join(here)) if here[1:] else looks[here[0]]
        return pieces

    def pieces(state: SheetState) -> dict[Cell, Piece]:
        facts = holding(state)
        counters = (chart.counters[fact] for fact in facts if fact in chart.counters)
        return placed(facts) | {at: Piece(roles.index(r), 0, n, r) for at, r, n in counters}

    def cells_of(move: str, before: Sequence[int], after: Sequence[int]) -> tuple[Cell, ...]:
        """Those that it names, if it changes any of them; or else the one that tells the change."""
        old, new = (placed([*{*a} - {*b}]) for a, b in ((before, after), (after, before)))
        changed = sorted(cell for cell in {*old, *new} if old.get(cell) != new.get(cell))
        if set(named := words.cells(move)) & set(changed):
            return tuple(reversed(named))
        if changed and not chart.rows and not chart.dots:  # in a pile: the last token that it takes
            return (changed[0] if changed[0] in old else changed[-1],)
        return tuple(changed) if len(changed) == 1 else ()

    def touches(state: SheetState, move: int) -> tuple[Cell, ...]:
        return cells_of(moves[move], holding(state), holding(step(state, move)))

    verbs = [(s.move.split()[0], bool(cells_of(s.move, s.before, s.after))) for s in samples]
    clicked = {verb for verb, _ in verbs} - {verb for verb, has_cells in verbs if not has_cells}
    plan = Plan(
        chart.width,
        chart.height,
        chart.places,
        chart.captions,
        chart.dots,
        [
            (Piece(roles.index(role), side=role), chart.sides[side])
            for side, role in look.borders.items()
            if side in chart.sides
        ],
        frozenset({*chart.placings, *chart.counters, *chart.hidden}),
        _button_rows(moves, words, clicked),
        words.say,
    )
    width, labels = len(chart.columns), (chart.columns, chart.rows)
    grid = Grid(width, len(chart.rows), lambda column, row: row * width + column)
    return Board(STYLE, grid, pieces, touches, labels=labels, shows=chart.in_grid, plan=plan)
