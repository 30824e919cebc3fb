"""A rule sheet as a game: grounded once, tried in random play, and kept in the cache."""

import functools
import json
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tandem.games._errors import SheetError
from tandem.games._gdl import evaluation as w
from tandem.games._gdl import kernels, limits, playouts, source
from tandem.games._gdl import layout as at
from tandem.games._gdl.board import SampledMove, board_of
from tandem.games._gdl.building import built_elsewhere
from tandem.games._gdl.chart import chart_of
from tandem.games._gdl.kernels import SheetState
from tandem.games._gdl.logic import roles_of
from tandem.games._gdl.look import look_of
from tandem.games._gdl.syntax import read_rules
from tandem.games._gdl.wording import MoveWords
from tandem.games._kernel.cache import digest, specialise
from tandem.games._kernel.contract import ONGOING, Facts, Rules
from tandem.games._kernel.folders import cache_folder, find_entry, write_entry
from tandem.games._kernel.jit import Ints

VERSION = 1  # of how a sheet is understood
SOURCES = digest(Path(__file__).parent.glob("*.py"))

_TRIAL_GATES = 20_000_000  # evaluations that the trial may spend, for about a tenth of a second
_LEAST_WORDS, _MOST_WORDS = 4, 400
_SAMPLED_MOVES = 300  # of random play, from which the board is guessed
_GATES_A_MOVE = 20  # that take as long as a move of a built-in game

_FAULTS = {
    w.SIMULTANEOUS: "it is simultaneous: both players have a choice",
    w.FIRST_STUCK: "{0} has no legal move, although the game is not over",
    w.SECOND_STUCK: "{1} has no legal move, although the game is not over",
    w.UNCLEAR_GOALS: "the game is over, but a player has no goal value, or has several",
    w.TOO_LONG: f"it is endless, or too long: a game goes on beyond {limits.LENGTH} moves",
    w.RECURS: "it is endless: an earlier position comes back",
}


@dataclass(frozen=True)
class SheetGame:
    rules: Rules[SheetState]
    objection: str | None  # what the trial found
    moves: Sequence[str] = ()  # that led to it


@functools.cache
def sheet_game(sheet: source.RuleSheet) -> SheetGame:
    source.cache_sheet(sheet)
    roles, key = roles_of(read_rules(sheet.text)), f"{sheet.name}-{SOURCES[:12]}"
    if cached := find_entry("sheets", key, ".json"):
        built = json.loads(cached)
    else:
        built = _tried(built_elsewhere(sheet))
        if folder := cache_folder("sheets"):
            write_entry(folder, key, ".json", json.dumps(built).encode())
    facts, names, start = built["facts"], built["moves"], _start(built)

    def holding(state: SheetState) -> list[int]:
        bits = np.unpackbits(state.bits.astype("<i8").view(np.uint8), bitorder="little")
        return [int(fact) for fact in np.flatnonzero(bits[: len(facts)])]

    def fault(state: SheetState) -> str | None:
        return _FAULTS[state.fault].format(*roles) if state.fault else None

    def spell(state: SheetState, text: str) -> str:
        """Where neither player has a choice, either's move will do."""
        text = words.meanings.get(" ".join(text.split()), "") * (text not in known) or text
        text = " ".join(re.findall(r"[()]|[^\s()]+", text)).replace("( ", "(").replace(" )", ")")
        text = next((one for one in (text, f"({text})", text[1:-1]) if one in known), text)
        own = _legal(state)
        return str(names[own[0]]) if len(own) == 1 and text == names[state.forced] else text

    def objection(state: SheetState, text: str) -> str | None:
        legal = [names[move] for move in _legal(state)]
        choices = f"{', '.join(legal[:5])}{', ...' * (len(legal) > 5)}"
        return f"{roles[state.player]} may play {choices}" if text in known else None

    known, step = set(names), specialise(kernels.play, start, 0)
    look, games = look_of(sheet.text), _random_games(start, names, holding, step)
    states = [[game[0].before, *(sample.after for sample in game)] for game in games]
    samples = [sample for game in games for sample in game]
    try:
        chart = chart_of(facts, roles, built["tables"], states, look) if games else None
        words = MoveWords(names, chart.named if chart else {}, look)
        board = (
            board_of(chart, names, roles, words, samples, look, holding, step) if chart else None
        )
    except SheetError as error:
        raise SheetError(error.cause, origin=sheet.origin) from None
    rules = Rules(
        version=VERSION,
        start=start,
        max_moves=max(len(names), 1),
        max_length=limits.LENGTH,
        legal=kernels.legal,
        play=kernels.play,
        mover=kernels.mover,
        outcome=kernels.outcome,
        name_move=names.__getitem__,
        objection=objection,
        playout=kernels.playout,
        decisive_playout=kernels.decisive_playout,
        playouts=playouts.play_out,
        key=kernels.key,
        inputs=kernels.inputs,
        board=board,
        facts=Facts(facts, holding),
        spell=spell,
        say=words.say,
        fault=fault,
        cost=1 + int(start.propnet[at.NODES]) // _GATES_A_MOVE,
    )
    if not built["fault"]:
        return SheetGame(rules, None if start.result == ONGOING else "it is over before it begins")
    shown = " ".join(built["moves_to_fault"][:12]) + " ..." * (len(built["moves_to_fault"]) > 12)
    when = f"after {shown}" if shown else "at the start"
    cause = f"{_FAULTS[built['fault']].format(*roles)}, {when}"
    return SheetGame(rules, cause, built["moves_to_fault"])


def _legal(state: SheetState) -> list[int]:
    first, last = -(-int(state.propnet[at.FACTS]) // 64), int(state.propnet[at.MADE]) // 8
    words = state.bits[first:last].astype("<i8")
    return [int(n) for n in np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little"))]


def _random_games(
    start: SheetState,
    names: Sequence[str],
    holding: Callable[[SheetState], list[int]],
    step: Callable[[SheetState, int], SheetState],
) -> list[list[SampledMove]]:
    """Always the same ones. Of all that `random` offers, only `random()` never changes."""
    chance, games, left = random.Random(0), list[list[SampledMove]](), _SAMPLED_MOVES
    while left > 0 and start.result == ONGOING:
        state, facts = start, holding(start)
        games.append([])
        while state.result == ONGOING and left > 0:
            legal, player, left = _legal(state), state.player, left - 1
            state = step(state, move := legal[int(chance.random() * len(legal))])
            games[-1].append(SampledMove(facts, player, names[move], facts := holding(state)))
    return games


def _start(built: dict[str, Any]) -> SheetState:
    bits = np.zeros(-(-built["propnet"][at.SIZE] // 8) * 64, np.uint8)
    bits[built["start"]] = 1
    words = np.packbits(bits, bitorder="little").view("<i8").astype(np.int64)
    room = np.empty(len(built["propnet"]) + 16, np.uint32)
    propnet = room[-room.ctypes.data % 64 // 4 :][: len(built["propnet"])]  # from a cache line on
    propnet[:] = built["propnet"]
    bare = SheetState(words, propnet, 0, 0, 0, 0, 0)
    return specialise(kernels.inspected, bare)(bare)


def play_at_random(
    start: SheetState, words: int, seed: int
) -> tuple[playouts.Tally, int, list[list[int]]]:
    """64 games for each word. Any fault comes with both players' moves that led to it."""
    tally = playouts.new_tally(int(start.propnet[at.MOVES]))
    fault, lane, length = specialise(playouts.play_in_parallel, start, tally, 0, 0)(
        start, tally, words, seed
    )
    return tally, fault, tally.log[:length, lane].tolist()


def _tried(built: dict[str, Any]) -> dict[str, Any]:
    """Random play finds most faults, and shows which move each player makes when idle."""
    start, propnet = _start(built), built["propnet"]
    words = min(max(_TRIAL_GATES // (50 * propnet[at.NODES]), _LEAST_WORDS), _MOST_WORDS)
    tally, fault, log = play_at_random(start, words, 0)
    idle = _idle_moves(built["moves"], propnet[at.SECONDS_MOVES], tally.forced)
    # A first player with no known idle move is idle whenever the second is not.
    propnet[at.FIRSTS_IDLE] = at.TRUE if idle[1] is not None else at.FALSE
    propnet[at.FIRSTS_IDLE_BIT] = 8 * propnet[at.ONE] + (idle[1] is None)
    for player, move in enumerate(idle):
        if move is not None:
            propnet[at.FIRSTS_IDLE + player] = propnet[propnet[at.LEGAL] + move]
            propnet[at.FIRSTS_IDLE_BIT + player] = 8 * propnet[at.LEGAL_MOVES] + move
    moves = [
        built["moves"][second if idle[0] in (first, None) and second != idle[1] else first]
        for first, second in log
    ]
    return built | {"fault": fault, "moves_to_fault": moves}


def _idle_moves(names: Sequence[str], middle: int, forced: Ints) -> list[int | None]:
    """What each player most often did while the other chose, or else the move that both have."""
    ranges = range(middle), range(middle, len(names))
    seen = ([move for move in own if forced[move]] for own in ranges)
    idle = [max(own, key=forced.__getitem__, default=None) for own in seen]
    if idle == [None, None] and len(shared := set(names[:middle]) & set(names[middle:])) == 1:
        return [next(move for move in own if names[move] in shared) for own in ranges]
    return idle
