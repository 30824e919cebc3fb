"""The hunt in a game: real bugs, false alarms, planted bugs against two rivals, and its speed."""

import contextlib
import io
import json
import random
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import click
from hypothesis import HealthCheck, Phase, seed, settings, stateful, strategies
from planted_bugs import GAMES

from tandem.studies._batch.game_hunt.blocks import run_block
from tandem.studies._batch.game_hunt.parameters import parameters_for
from tandem.studies._batch.game_hunt.spec import GameHuntRequest

HERE = Path(__file__).absolute().parent
EXAMPLES = HERE.parent / "docs" / "examples"
ENVIRONMENTS = {
    "old": ("open-spiel==1.6.12", "pettingzoo==1.24.3", "easyAI==2.0.2", "pygame"),
    "between": ("open-spiel==2.0",),
    "mended": (
        "open-spiel==2.0.2", "pettingzoo==1.25.0", "easyAI==2.0.3", "gymnasium==1.4.0", "pygame",
        "chess",
    ),
}  # fmt: skip
SOUND = (
    "gym:Blackjack-v1", "gym:FrozenLake-v1", "gym:FrozenLake8x8-v1", "gym:Taxi-v4",
    "gym:CliffWalking-v1", "gym:CartPole-v1", "gym:MountainCar-v0", "gym:MountainCarContinuous-v0",
    "gym:Acrobot-v1", "gym:Pendulum-v1",
    "pettingzoo:tictactoe_v3", "pettingzoo:connect_four_v3", "pettingzoo:rps_v2",
    "pettingzoo:chess_v6", "pettingzoo:go_v5(board_size=7)",
    *(f"openspiel:{name}" for name in (
        "backgammon", "pig", "liars_dice", "blackjack", "kuhn_poker", "leduc_poker", "gin_rummy",
        "hearts", "hanabi", "goofspiel", "oshi_zumo", "matrix_rps", "blotto", "othello",
        "breakthrough", "mancala", "dots_and_boxes", "phantom_ttt", "2048", "hex",
    )),
)  # fmt: skip


@click.group(help=__doc__)
def main() -> None:
    pass


def environment(folder: Path, name: str) -> str:
    if not (python := folder / name / "bin" / "python").exists():
        venv.create(folder / name, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *ENVIRONMENTS[name]], check=True)
    return str(python.absolute())


def hunt(*words: str) -> dict[str, Any]:
    """By the command, as a developer would."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "tandem", "hunt", *words, "--db", f"{scratch}/hunt.db"]
        done = subprocess.run([*command, "--json"], capture_output=True, text=True)
    if done.returncode > 1:
        raise click.ClickException(done.stderr)
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def show(name: str, result: dict[str, Any]) -> None:
    click.echo(f"{name}: {result['coverage']['games']:,} games, {len(result['findings'])} findings")
    for one in result["findings"]:
        click.echo(f"  {one['feature']}: {one['cause']}, in {len(one['actions'])} actions")
        click.echo(f"    ... {one['actions'][-3:]} {one['detail']} {one['rules']}")


@main.command()
@click.argument("folder", type=Path)
@click.argument("trek", type=click.Path(exists=True))
def real(folder: Path, trek: str) -> None:
    """FOLDER is for the packages, and TREK is superstartrek.py of basic-computer-games."""
    old, between, mended = (environment(folder, name) for name in ENVIRONMENTS)
    cases = {
        "openspiel:gomoku(size=5)": (old, between),
        "openspiel:ultimate_tic_tac_toe": (between, mended),
        "pettingzoo:tictactoe_v3": (old, mended),
        f"{EXAMPLES}/negamax.py:Match": (old, mended),
    }
    wrong = 0
    for game, pythons in cases.items():
        more = ["--reference-python", mended] * ("ultimate" in game)
        for faulty, python in zip((True, False), pythons, strict=True):
            show(
                f"{game}, {'faulty' if faulty else 'mended'}",
                result := hunt(game, "--python", python, *more),
            )
            wrong += bool(result["findings"]) != faulty
    result = hunt(f"exec:{sys.executable} {trek}", "--prompts", f"{EXAMPLES}/trek.toml")
    show("Super Star Trek", result)
    ways = [one["actions"] for one in result["findings"]]
    both = any(way[-2:-1] == ["SHE"] for way in ways) and any("9.5" in way for way in ways)
    sys.exit(int(bool(wrong) or not both))


@main.command()
@click.argument("folder", type=Path)
@click.option("--seconds", default=5.0, show_default=True)
def sound(folder: Path, seconds: float) -> None:
    """Every finding here is a false alarm or a true bug, and must be looked into."""
    for game in SOUND:
        show(game, hunt(game, "--python", environment(folder, "mended"), "--seconds", str(seconds)))


def bare_loop(make: Any, seconds: float, chooser: random.Random) -> tuple[int, bool]:
    """Random play that checks nothing: its steps, and whether it raised an exception."""
    steps, failed, deadline = 0, False, time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        game = make(chooser.randrange(2**31))
        try:
            while not game.over:
                game.observe()
                game.act(chooser.choice(game.actions()))
                steps += 1
            game.observe()
        except Exception:
            failed = True
    return steps, failed


class OutOfTime(BaseException):
    """Hypothesis does not take it for a failure of the game."""


def by_hypothesis(make: Any, seconds: float, number: int) -> bool:
    deadline, crashes = time.perf_counter() + seconds, []

    @seed(number)
    class Machine(stateful.RuleBasedStateMachine):
        @stateful.initialize(chance=strategies.integers(0, 2**31 - 1))
        def start(self, chance: int) -> None:
            if time.perf_counter() > deadline:
                raise OutOfTime
            self.game = make(chance)

        @stateful.rule(choice=strategies.integers(0, 255))
        def act(self, choice: int) -> None:
            if not self.game.over:
                actions = self.game.actions()
                try:
                    self.game.act(actions[choice % len(actions)])
                    self.game.observe()
                except Exception as error:
                    crashes.append(error)
                    raise

    chosen = settings(
        max_examples=10**9,
        stateful_step_count=200,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    # Hypothesis may take the end of its time for a flaky test, so only the game's errors count.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(OutOfTime, Exception):
        stateful.run_state_machine_as_test(Machine, settings=chosen)
    return bool(crashes)


def blocks(name: str, seconds: float, seeds: Sequence[int]) -> Iterator[Any]:
    parameters = parameters_for(GameHuntRequest(f"{HERE}/planted_bugs.py:{name}", seconds=seconds))
    return (run_block(replace(parameters, seed=number), (), 0) for number in seeds)


@main.command()
@click.option("--seconds", default=3.0, show_default=True)
@click.option("--runs", default=3, show_default=True)
def planted(seconds: float, runs: int) -> None:
    """In how many runs each finds the bug, and the hunt's steps a second against a bare loop's."""
    totals, ratios = [0, 0, 0], []
    click.echo(f"{'':16} explore  random  hypothesis  actions  speed  new steps")
    for make in GAMES:
        hunts = list(blocks(make.__name__, seconds, range(runs)))
        loops = [bare_loop(make, seconds, random.Random(number)) for number in range(runs)]
        crashes = [f for block in hunts for f in block.findings[:1] if f.feature == "no-crash"]
        found = [len(crashes), sum(failed for _, failed in loops)]
        found.append(sum(by_hypothesis(make, seconds, number) for number in range(runs)))
        totals = [total + count for total, count in zip(totals, found, strict=True)]
        bare = median(steps for steps, _ in loops) / seconds
        ratios.append(median(block.steps / block.seconds for block in hunts) / bare)
        new = median((block.steps - block.replayed) / block.seconds for block in hunts) / bare
        shortest = min((len(one.actions) for one in crashes), default="")
        click.echo(
            f"{make.__name__:16} {found[0]:7} {found[1]:7} {found[2]:11} {shortest:8} "
            f"{ratios[-1]:6.2f} {new:10.2f}"
        )
    click.echo(f"{f'of {runs * len(GAMES)}':16} {totals[0]:7} {totals[1]:7} {totals[2]:11}")
    sys.exit(int(totals[0] < 2 * max(totals[1:]) or min(ratios) < 1 / 3))


if __name__ == "__main__":
    main()
