"""A folder of rule sheets: their recorded games, loading times and speeds.

A sheet with a .json beside it must replay the games there, with the same counts of legal moves and
the same winners. Any other sheet is loaded, to show whether and why it is refused. Grounding is
timed with an empty cache of sheets; the kernels are compiled once for all of them.

With `--earlier`, the command `tandem` of another installation, both search each sheet in turn.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Profile, Settings
from tandem.games import Game, UnknownGameError, load
from tandem.games._core.state import kernels
from tandem.games._gdl import layout
from tandem.games._gdl.game import play_at_random, sheet_game
from tandem.games._kernel import generic
from tandem.games._kernel.jit import Ints
from tandem.games._kernel.rng import scramble

YARDSTICK, TARGET, GAIN = ("connectFour.kif", "connect4-8x6"), 12, 4


def replays(game: Game, record: dict[str, Any]) -> bool:
    state = game.start()
    for move, count in zip(record["moves"], record["legal_counts"], strict=True):
        if len(state.legal_moves()) != count:
            return False
        state = state.play(move)
    first, second = record["goals"]
    return state.result == ("draw" if first == second else "first" if first > second else "second")


def play_out(state: Any, moves: Ints, games: int) -> int:
    total = 0
    for seed in range(games):
        total += generic.playout(state, scramble(seed), moves)
    return total


def rate(work: Callable[[int], object]) -> float:
    """Per second, from a count that takes a third of a second or more."""
    count = 64
    work(count)
    while True:
        began = time.perf_counter()
        work(count)
        if (seconds := time.perf_counter() - began) > 0.33:
            return count / seconds
        count *= 2


def one_at_a_time(game: Game) -> float:
    compiled = kernels(game)
    moves = np.empty(compiled.rules.max_moves, np.int64)
    run = compiled.specialise(play_out, moves, 0)
    return rate(lambda games: run(compiled.rules.start, moves, games))


def in_words(game: Game) -> float:
    return rate(lambda games: play_at_random(kernels(game).rules.start, games // 64, 1))


def searching(game: Game, profile: Profile) -> float:
    settings = Settings(profile, Budget(seconds=0.5))
    found = Search(game.start(), settings, 0).run(settings.budget)
    return found.simulations / found.seconds


def by_command(command: list[str], file: Path) -> float:
    words = ["analyse", str(file), "--profile", "classic", "--seconds", "0.5", "--json"]
    found = json.loads(subprocess.check_output([*command, *words]))
    return float(found["simulations"] / found["seconds"])


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def measure(file: Path, earlier: str | None) -> tuple[bool, float]:
    """Whether it replays its games, and how many times as fast as the earlier Tandem it is."""
    first = seconds_of(lambda: load(file))
    game, records = load(file), file.with_suffix(".json")
    second = seconds_of(lambda: sheet_game.__wrapped__(game.sheet))
    games = json.loads(records.read_bytes()) if records.exists() else []
    right = sum(replays(game, record) for record in games)
    profiles: tuple[Profile, ...] = ("classic", "strong", "learned")
    speeds = " | ".join(f"{searching(game, profile):,.0f}" for profile in profiles)
    ours = [sys.executable, "-m", "tandem"]
    gain = by_command(ours, file) / by_command([earlier], file) if earlier else 0
    nodes = kernels(game).rules.start.propnet[layout.NODES]
    print(
        f"{file.stem} | {right} of {len(games)} | {nodes:,} | {first:.1f}, {second:.2f} | {speeds}"
        + f" | {gain:.1f}" * bool(gain),
        flush=True,
    )
    return right == len(games) and second < 1, gain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--earlier", metavar="COMMAND")
    arguments, failures, gains = parser.parse_args(), 0, []
    folder = arguments.folder
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TANDEM_CACHE_DIR"] = scratch
        searching(load("dots-and-boxes"), "strong")
        print("sheet | games replayed | nodes | loads, s | classic/s | strong/s | learned/s | gain")
        for file in sorted(folder.glob("*.kif"), key=lambda path: path.name.lower()):
            try:
                sound, gain = measure(file, arguments.earlier)
            except UnknownGameError as error:
                failures += file.with_suffix(".json").exists()
                print(f"refused: {error}".replace(f"{folder}{os.sep}", ""))
            else:
                failures += not sound
                gains += [gain] * bool(gain)
        if gains:
            print(f"geometric mean of the gains: {(mean := statistics.geometric_mean(gains)):.1f}")
            failures += mean < GAIN
        if (folder / YARDSTICK[0]).exists():
            failures += compare(load(folder / YARDSTICK[0]), load(YARDSTICK[1])) > TARGET
    raise SystemExit(failures > 0)


def compare(sheet: Game, built_in: Game) -> float:
    """How many times as fast the built-in game is. Returns the figure for the search."""

    def classic(game: Game) -> float:
        return searching(game, "classic")

    ratios: list[float] = []
    for name, theirs, ours in (
        ("playouts, 64 at once", one_at_a_time, in_words),
        ("playouts, one at a time", one_at_a_time, one_at_a_time),
        ("classic search", classic, classic),
    ):
        rates = [(theirs(built_in), ours(sheet)) for _ in range(5)]
        fast, slow = map(statistics.median, zip(*rates, strict=True))
        ratios.append(statistics.median(a / b for a, b in rates))
        print(f"{name}: built in {fast:,.0f} a second, sheet {slow:,.0f}: 1/{ratios[-1]:.1f}")
    return ratios[-1]


if __name__ == "__main__":
    main()
