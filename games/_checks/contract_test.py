"""The contract test, for any game: it looks for the shortest sequence of moves that breaks it."""

import contextlib
import random
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tandem.games._core.compiled import compiled
from tandem.games._core.state import Game
from tandem.games._errors import SheetError
from tandem.games._gdl.game import sheet_game
from tandem.games._gdl.graphs import longest_route, shortest_loop
from tandem.games._gdl.logic import CHANCE, all_roles, lint
from tandem.games._gdl.source import SUFFIXES, read_sheet
from tandem.games._gdl.syntax import read_rules
from tandem.games._kernel import generic
from tandem.games._kernel.contract import DRAW, FIRST_WINS, ONGOING, SECOND_WINS
from tandem.games._kernel.jit import Ints

POSITIONS = 20_000  # for the breadth-first search, and about as many again in random games
MAX_MOVES, MAX_LENGTH = 32_768, 998

_RESULTS = (SECOND_WINS, DRAW, FIRST_WINS)
_NAME = re.compile(r"[^\s(),;:]+|\(.*\)")
_ENDLESS = "it is endless: an earlier position comes back"
_TOO_LONG = "the game goes on past max_length, {}"
_FEWEST_GAMES, _SHORTENINGS = 5, 200

Moves = tuple[str, ...]


@dataclass(frozen=True)
class CheckResult:
    game: str
    positions: int
    games: int  # played at random, to their ends
    depth: int  # every sequence of up to this many moves was tried
    complete: bool  # every position of the game was
    cause: str | None = None
    moves: Moves = ()
    shortest: bool = False  # proven to be


class _Breach(Exception):
    pass


def _abilities(state: Any, moves: Ints) -> tuple[int, int]:
    return generic.key(state), generic.candidates(state, moves)


def _playouts(state: Any, moves: Ints, seed: int) -> tuple[int, int]:
    return generic.playout(state, seed, moves), generic.decisive_playout(state, seed, moves)


class _Checker:
    def __init__(self, checked: Game) -> None:
        self._game = game = compiled(checked)
        self.rules = game.rules
        # With room for any count, so that one above the game's own limit does no harm here.
        self._moves = np.zeros(MAX_MOVES, np.int64)
        self._abilities = game.specialise(_abilities, self._moves)
        self._playouts = game.specialise(_playouts, self._moves, 0)
        self._keys: dict[int, Any] = {}
        self.positions = 0

    def options(self, path: Sequence[Any], playouts: bool = False) -> dict[str, int]:
        """The legal moves at the end of a path of states, or else a `_Breach`."""
        self.positions += 1
        with _exceptions_as_breaches():
            return self._examine(path, playouts)

    def after(self, state: Any, move: int) -> Any:
        with _exceptions_as_breaches():
            child = self._game.step(state, move)
            _insist(
                self._game.step(state, move) == child, "the same move gives two different states"
            )
        return child

    def _examine(self, path: Sequence[Any], playouts: bool) -> dict[str, int]:
        rules, state = self.rules, path[-1]
        _insist(not rules.fault(state), str(rules.fault(state)))
        _insist(state not in path[:-1], _ENDLESS)
        mover, outcome, count = self._game.inspect_into(state, self._moves)
        _insist(outcome in (ONGOING, *_RESULTS), f"the outcome is {outcome}, which means nothing")
        _insist(mover in (0, 1), f"the mover is {mover}, and not FIRST or SECOND")
        if rules.board and not rules.facts:
            cells = rules.board.pieces(state).keys()
            _insist(cells <= rules.board.grid.bit.keys(), "a piece is off the board")
        if outcome != ONGOING:
            _insist(len(path) > 1, "it is over before it begins")
            return {}
        _insist(len(path) <= rules.max_length, _TOO_LONG.format(rules.max_length))
        _insist(count > 0, "there is no legal move, although the game is not over")
        _insist(
            count <= rules.max_moves,
            f"{count} legal moves are more than max_moves, {rules.max_moves}",
        )
        numbers = self._moves[:count].tolist()
        _insist(0 <= min(numbers) <= max(numbers) < MAX_MOVES, "a move is not from 0 to 32,767")
        options = {rules.name_move(number): number for number in numbers}
        _insist(len(options) == count, "two legal moves have the same name")
        for name in options:
            plain = isinstance(name, str) and name == name.lower() and _NAME.fullmatch(name)
            _insist(plain, f"the name {name!r} is not one word in lower case")
        key, kept = self._abilities(state, self._moves)
        _insist(self._keys.setdefault(key, state) == state, "another state has the same key")
        candidates = self._moves[: max(kept, 0)].tolist()
        sound = 0 < kept == len(set(candidates)) and set(candidates) <= set(numbers)
        _insist(sound, "the candidates are not some of the legal moves, once each")
        if playouts:
            self._check_playouts(state, numbers)
        return options

    def _check_playouts(self, state: Any, moves: Sequence[int]) -> None:
        """Where every move ends the game, it is known what they can give."""
        ends = {self._game.inspect_into(self.after(state, move), self._moves)[1] for move in moves}
        for seed in range(8 if ONGOING not in ends else 1):
            for result in self._playouts(state, self._moves, seed * 0x9E3779B97F4A7C1):
                possible = _RESULTS if ONGOING in ends else ends
                _insist(
                    result in possible, f"a playout gives {result}, which no play from here can"
                )

    def follow(
        self, moves: Iterator[str] | random.Random, playouts: bool
    ) -> tuple[Moves, str | None]:
        """These moves for as long as they are legal, or random ones: those made, and any breach."""
        path, made = [self.rules.start], list[str]()
        try:
            while options := self.options(path):
                if playouts and (not made or self._near_end(path[-1], options)):
                    self.options(path, playouts=True)
                move = (
                    moves.choice(list(options))
                    if isinstance(moves, random.Random)
                    else next(moves, "")
                )
                if move not in options:
                    break
                made.append(move)
                path.append(self.after(path[-1], options[move]))
        except _Breach as breach:
            return tuple(made), str(breach)
        return tuple(made), None

    def _near_end(self, state: Any, options: dict[str, int]) -> bool:
        child = self.after(state, next(iter(options.values())))
        return self._game.inspect_into(child, self._moves)[1] != ONGOING


@contextlib.contextmanager
def _exceptions_as_breaches() -> Iterator[None]:
    try:
        yield
    except _Breach:
        raise
    except Exception as error:
        raise _Breach(f"its code raises {type(error).__name__}: {error}") from None


def _insist(condition: object, cause: str) -> None:
    if not condition:
        raise _Breach(cause)


def warnings(game: Game) -> list[str]:
    return lint(read_rules(game.sheet.text)) if game.sheet else []


def check(game: Game, seed: int) -> CheckResult:
    checker = _Checker(game)
    rules = checker.rules
    if not (1 <= rules.max_moves <= MAX_MOVES and 1 <= rules.max_length <= MAX_LENGTH):
        cause = f"max_moves must be from 1 to {MAX_MOVES:,}, and max_length to {MAX_LENGTH}"
        return CheckResult(game.name, 0, 0, 0, False, cause, (), True)
    budget = max(POSITIONS // max(rules.cost // 100, 1), 500)
    depth, complete, breach = _breadth_first(checker, budget)
    if breach:
        shortest = len(breach[1]) <= depth + 1
        return CheckResult(game.name, checker.positions, 0, depth, False, *breach, shortest)
    failures = [checker.follow(iter(sheet_game(game.sheet).moves), False)] if game.sheet else []
    chance, games, enough = random.Random(seed), 0, checker.positions + budget
    # A faulty game's playout might never return, so those come only when all else is sound.
    for playouts in (False, True):
        if not any(cause for _, cause in failures):
            failures = []
            while len(failures) < _FEWEST_GAMES or checker.positions < enough:
                failures.append(checker.follow(chance, playouts))
            games, enough = games + len(failures), checker.positions + budget // 4
    if not (breaches := [(moves, cause) for moves, cause in failures if cause]):
        return CheckResult(game.name, checker.positions, games, depth, complete)
    moves, cause = _shortened(checker, *min(breaches, key=lambda one: len(one[0])))
    return CheckResult(
        game.name, checker.positions, games, depth, False, cause, moves, len(moves) <= depth + 1
    )


def _breadth_first(checker: _Checker, budget: int) -> tuple[int, bool, tuple[str, Moves] | None]:
    """The depth that was finished, whether that was the whole game, and any breach."""
    edges: dict[int, dict[str, int]] = {}
    depth, complete, breach = _explore(checker, budget, edges)
    # Each position was examined at the end of its shortest path. Others may loop, or be too long.
    if loop := shortest_loop(edges, 0):
        other = _ENDLESS, loop
    elif len(route := longest_route(edges, 0)) > (most := checker.rules.max_length):
        other = _TOO_LONG.format(most), route[:most]
    else:
        return depth, complete, breach
    if breach and len(breach[1]) <= len(other[1]):
        return depth, False, breach
    return len(other[1]) - 1 if complete else min(depth, len(other[1]) - 1), False, other


def _explore(
    checker: _Checker, budget: int, edges: dict[int, dict[str, int]]
) -> tuple[int, bool, tuple[str, Moves] | None]:
    """Positions are numbered from 0 as they are found, and `edges` is filled with their moves."""
    start = checker.rules.start
    waiting: deque[tuple[tuple[Any, ...], Moves]] = deque([((start,), ())])
    seen, moves = {start: 0}, tuple[str, ...]()
    try:
        checker.options([start])
        while waiting:
            path, before = waiting.popleft()
            if len(seen) >= budget:
                return len(before), False, None
            checker.positions -= 1  # it was counted when it was found
            onward = edges[seen[path[-1]]] = {}
            for name, move in checker.options(path).items():
                moves = (*before, name)
                child = checker.after(path[-1], move)
                if child not in seen:
                    seen[child] = len(seen)
                    if checker.options((*path, child)):
                        waiting.append(((*path, child), moves))
                onward[name] = seen[child]
    except _Breach as breach:
        return max(len(moves) - 1, 0), False, (str(breach), moves)
    return len(moves), True, None


def _shortened(checker: _Checker, moves: Moves, cause: str) -> tuple[Moves, str]:
    """Leave out one move, or two, for as long as what remains still breaks the contract."""
    playouts, left = "playout" in cause, _SHORTENINGS
    while moves and left:
        spans = ((at, at + gap) for gap in (2, 1) for at in range(len(moves)))
        for first, last in spans:
            shorter, again = checker.follow(iter(moves[:first] + moves[last:]), playouts)
            left -= 1
            if again or not left:
                break
        if not again:
            break
        moves, cause = shorter, again
    return moves, cause


def has_chance(name: str) -> bool:
    """Whether it is the file of a rule sheet with the role of chance."""
    if name.strip().lower().endswith(SUFFIXES):
        with contextlib.suppress(SheetError):  # the check will say what is wrong
            return CHANCE in all_roles(read_rules(read_sheet(Path(name).expanduser()).text))
    return False
