"""The reasons for and against a move that follow from the rules of any game, and the game's own.

"At once" is within a turn, which may be several moves. Whatever is said has been proven.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tandem.engine._advice import sentences
from tandem.engine._mcts.tactics import left_in_turn, wins_within
from tandem.games._core.diagrams import Cell, diagram
from tandem.games._core.state import Side, State, checked, kernels, other
from tandem.games._language import Language, spoken_language, tr
from tandem.games._reasons.own import own_reasons
from tandem.games._reasons.reason import Reason, either, named, names_of, spoken

_NODES = 2_000_000  # for a double threat, over the rules' cost. A rule sheet's may go unseen
_REMEMBERED = 4096
_NAMED_WINS = 3


class _Win(NamedTuple):
    """The first move of a winning turn. In Connect Four, one name stands for several cells."""

    move: str
    cells: tuple[Cell, ...]


def reasons(state: State, move: str) -> tuple[Reason, ...]:
    """The weightiest first."""
    return _reasons(state, checked(state, move), spoken_language())


@functools.lru_cache(_REMEMBERED)
def _reasons(state: State, move: str, _language: Language) -> tuple[Reason, ...]:
    own = () if state.play(move).result else own_reasons(state.game)(state, move)
    return *_tactics_of(state).reasons(move), *own


def _wins(state: State) -> Iterator[_Win]:
    """The mover's moves that win in this turn, those that win on the spot first."""
    side, cells = state.to_move, diagram(state).moves
    afters = {move: state.play(move) for move in state.legal_moves()}
    for move in sorted(afters, key=lambda move: afters[move].result is None):
        if _wins_turn(afters[move], side):
            yield _Win(move, cells.get(move, ()))


def _wins_turn(after: State, side: Side) -> bool:
    """Whether `side`, who has just moved, has won or can win with the rest of the turn."""
    if after.result or after.to_move != side or after.game.about.turn_length == 1:
        return after.result == side
    return wins_within(after, side, after.game.about.turn_length - 1)


def _works(state: State, win: _Win) -> bool:
    return (
        win.move in state.legal_moves()
        and _wins_turn(state.play(win.move), state.to_move)
        and diagram(state).moves.get(win.move, ()) == win.cells
    )


def _turn_ends(state: State, moves: int) -> list[State]:
    """Every way to make up to so many more moves of this turn."""
    ends = []
    for after in map(state.play, state.legal_moves()):
        goes_on = moves > 1 and not after.result and after.to_move == state.to_move
        ends += _turn_ends(after, moves - 1) if goes_on else [after]
    return ends


def _forced_line(state: State, side: Side, moves: int) -> list[str]:
    """`side` wins within `moves`. It hurries, and the other player holds out."""
    line = []
    while state.result is None:
        afters = {move: state.play(move) for move in state.legal_moves()}
        needed = {
            move: next((n for n in range(moves) if wins_within(after, side, n)), moves)
            for move, after in afters.items()
        }
        move = (min if state.to_move == side else max)(needed, key=needed.__getitem__)
        state, moves = afters[move], needed[move]
        line.append(move)
    return line


class _Tactics:
    def __init__(self, state: State) -> None:
        self._state, self._game, self._cells = state, state.game, diagram(state).moves
        self._me, self._rival = state.to_move, other(state.to_move)
        self._turn, self._rest = state.game.about.turn_length, left_in_turn(state) - 1
        self._nodes = _NODES // kernels(state.game).rules.cost
        self._after = {move: state.play(move) for move in state.legal_moves()}
        self._winning = [win.move for win in _wins(state)]
        self._losing = [
            move
            for move, after in self._after.items()
            if wins_within(after, self._rival, self._rest + self._turn)
        ]

    def reasons(self, move: str) -> Iterator[Reason]:
        after, safe = self._after[move], len(self._after) - len(self._losing)
        if len(self._after) == 1:
            yield Reason("forced", tr("It is the only legal move."))
        if move in self._winning:
            yield self._wins(move)
            return
        if move in self._losing:
            yield self._loses(move, inevitably=not safe and len(self._after) > 1)
        if self._winning:
            win = self._winning[0]
            text = self._fill(tr("It misses the win with {move}."), win)
            yield Reason("misses-win", text, named(self._cells.get(win, ())[:1]), win, "bad")
        if after.result == "draw":
            yield Reason("draws", tr("It ends the game in a draw."))
        if move in self._losing or after.result:
            return
        threats = [] if self._winning else list(self._threats(move))
        yield from (threat for threat in threats if threat.kind != "threatens")
        yield from self._blocks(move)
        yield from (threat for threat in threats if threat.kind == "threatens")
        if self._turn == 1 and not (self._winning or self._losing) and move in self._defences:
            text = self._fill(tr("It defends: most other moves let {rival} win within two turns."))
            yield Reason("defends", text, named(self._cells.get(move, ())[:1]), tone="good")
        if safe == 1 and self._losing:
            yield Reason("only-move", tr("Every other move loses at once."), tone="good")

    @functools.cached_property
    def _defences(self) -> list[str]:
        """The moves that do not allow a forced win, if they are fewer than half."""
        defences = []
        for move, after in self._after.items():
            if after.to_move == self._me or not wins_within(after, self._rival, 3, self._nodes):
                defences.append(move)
                if 2 * len(defences) >= len(self._after):
                    return []
        return defences

    def _say(self, *moves: str) -> str:
        names = [spoken(self._game, move) for move in moves]
        return functools.reduce(tr("{0} and then {1}").format, names) if names else ""

    def _fill(self, text: str, *moves: str, own: Sequence[str] = (), wins: str = "") -> str:
        """`own` is the rest of the mover's turn."""
        me, rival = names_of(self._state)
        return text.format(
            me=me, rival=rival, move=self._say(*moves), own=self._say(*own), wins=wins
        )

    def _marked(self, state: State, line: Sequence[str]) -> tuple[str, ...]:
        """Where a winning turn's piece lands, and its row unless a rotation moves that."""
        cells = list(diagram(state).moves.get(line[0], ())[:1])
        if len(line) == 1 and not (self._turn > 1 and state is not self._state):
            cells += [cell for row in diagram(state.play(line[0])).lines for cell in row]
        return named(cells)

    def _wins(self, move: str) -> Reason:
        rest = _forced_line(self._after[move], self._me, self._rest)
        text = self._fill(tr("It wins, with {move} to follow.") if rest else tr("It wins."), *rest)
        turns = self._turn > 1 and not self._rest
        cells = named(self._cells[move]) if turns else self._marked(self._state, [move, *rest])
        return Reason("wins", text, cells, rest[0] if rest else None, "good")

    def _loses(self, move: str, inevitably: bool) -> Reason:
        state = self._after[move]
        line, own = _forced_line(state, self._rival, self._rest + self._turn), []
        while line and state.to_move == self._me:
            own.append(line.pop(0))
            state = state.play(own[-1])
        if not line:
            text = sentences.loses(inevitably, bool(own))
            return Reason("loses", text, named(self._cells.get(move, ())), tone="bad")
        text = self._fill(sentences.allows_win(inevitably, bool(own)), *line, own=own)
        return Reason("allows-win", text, self._marked(state, line), line[0], "bad")

    def _blocks(self, move: str) -> Iterator[Reason]:
        """It takes the very cell, or stops a win that follows most other moves."""
        cell = self._cells.get(move, ())[:1] if self._rest == self._turn - 1 else ()
        for win, count in self._rivals_wins.most_common():
            taken = bool(cell) and win.cells[:1] == cell
            if taken or (count > 1 and 2 * count > len(self._after) - 1):
                text = self._fill(tr("It blocks a win for {rival} with {move}."), win.move)
                yield Reason("blocks", text, named(win.cells[:1]), win.move, "good")
                return

    @functools.cached_property
    def _rivals_wins(self) -> Counter[_Win]:
        """After how many of the mover's moves each comes, with one way to end each turn."""
        wins = Counter[_Win]()
        for move in self._losing:
            ends = (end for end in self._ends(move) if not end.result and end.to_move != self._me)
            if end := next(ends, None):
                wins.update(_wins(end))
        return wins

    def _ends(self, move: str) -> list[State]:
        after = self._after[move]
        goes_on = self._rest and not after.result and after.to_move == self._me
        return _turn_ends(after, self._rest) if goes_on else [after]

    def _threats(self, move: str) -> Iterator[Reason]:
        after, turn = self._after[move], self._turn
        if wins_within(after, self._me, self._rest + 2 * turn, self._nodes):
            end = next(e for e in self._ends(move) if wins_within(e, self._me, 2 * turn))
            yield self._makes(end)
        elif wins_within(after, self._rival, self._rest + 3 * turn, self._nodes):
            yield self._allows(move)
        elif not self._rest and after.to_move == self._rival:
            yield from self._threatens(after)

    def _unstoppable(self, state: State, side: Side) -> list[_Win]:
        """Wins for `side` after each turn of the other player: one, if one always serves."""
        ends = [end for end in _turn_ends(state, self._turn) if not end.result]
        if state.to_move == side or not ends or any(end.to_move != side for end in ends):
            return []
        wins: list[_Win] = []
        for end in ends:
            if not any(_works(end, win) for win in wins):
                wins.append(next(_wins(end)))
        always = (win for win in _wins(ends[0]) if all(_works(end, win) for end in ends))
        return [only] if (only := next(always, None)) else wins

    def _is_double(self, wins: Sequence[_Win]) -> bool:
        """A game that is decided by counting has no threats to speak of."""
        return len(wins) > 1 and not self._game.about.counted

    def _makes(self, end: State) -> Reason:
        wins, rest = self._unstoppable(end, self._me), end.moves[len(self._state.moves) + 1 :]
        if not wins:
            text = self._fill(sentences.forces_win(bool(rest)), own=rest)
            return Reason("forces-win", text, tone="good")
        cells = named(win.cells[0] for win in wins if win.cells and not rest)
        moves = list(dict.fromkeys(self._say(win.move) for win in wins))
        double = self._is_double(wins)
        text = sentences.sets_trap(double, bool(rest), len(moves) <= _NAMED_WINS)
        text = self._fill(text, own=rest, wins=either(moves))
        return Reason(
            "double-threat" if double else "forces-win", text, cells, wins[0].move, "good"
        )

    def _allows(self, move: str) -> Reason:
        rival, turn = self._rival, self._turn
        end = next(e for e in self._ends(move) if not wins_within(e, rival, turn))
        own = end.moves[len(self._state.moves) + 1 :]
        trap = next(one for one in _turn_ends(end, turn) if wins_within(one, rival, 2 * turn))
        line, wins = trap.moves[len(end.moves) :], self._unstoppable(trap, rival)
        double = self._is_double(wins)
        text = self._fill(sentences.allows_trap(double, bool(own)), *line, own=own)
        cells = [*diagram(end).moves.get(line[0], ())[:1]] * (not own)
        cells += [win.cells[0] for win in wins if win.cells and turn == 1]
        kind = "allows-double-threat" if double else "allows-forced-win"
        return Reason(kind, text, named(cells), line[0], "bad")

    def _threatens(self, after: State) -> Iterator[Reason]:
        """One and the same move wins after most replies."""
        ends = _turn_ends(after, self._turn)
        won = [
            end
            for end in ends
            if not end.result and end.to_move == self._me and wins_within(end, self._me, self._turn)
        ]
        enough = max(len(ends) // 2 + 1, 2)
        candidates = (win for end in won[:2] for win in _wins(end)) if len(won) >= enough else ()
        for win in candidates:
            if sum(_works(end, win) for end in won) >= enough:
                text = self._fill(tr("It threatens to win with {move}."), win.move)
                yield Reason("threatens", text, named(win.cells[:1]), win.move, "good")
                return


_tactics_of = functools.lru_cache(64)(_Tactics)
