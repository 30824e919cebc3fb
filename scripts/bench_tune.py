"""Tuning with the defaults: the gain on fresh games, in Star Trek and in two of Gymnasium's games.

Where the written player wins from 5% to 90% of its galaxies, the tuned one must win 3 points more.
No tuned player may be clearly worse, even one that is not kept.
"""

import argparse
import tempfile
import time
from pathlib import Path

from tandem.studies._batch.tune import TuningProblem, TuningRequest, run_tuning
from tandem.studies._jobs.runner import Runner, all_processors

# Klingons, stardates and bases: the paper's nine, and three others.
SETTINGS = [(klingons, days, 3) for klingons in (10, 15, 20) for days in (30, 40, 50)]
SETTINGS += [(6, 20, 2), (12, 35, 1), (35, 80, 5)]
ENVIRONMENTS = ("gym:Blackjack-v1", "gym:MountainCar-v0")


def tuned(label: str, request: TuningRequest, scratch: Path) -> bool:
    began = time.perf_counter()
    data = run_tuning(Runner(scratch / "batch.db", all_processors()), request).data
    wins, score = data["gains"]["win_rate"], data["gains"]["score"]
    print(
        f"{label}: {wins['before']:.1f}% to {wins['after']:.1f}% of {data['fresh_games']} "
        f"({wins['low']:+.1f} to {wins['high']:+.1f}), score {score['before']:.3f} to "
        f"{score['after']:.3f}{', written kept' * data['keeps_written']}, "
        f"{time.perf_counter() - began:.0f} s",
        flush=True,
    )
    due = 3 if request.game == "startrek" and 5 <= wins["before"] <= 90 else 0
    never_worse = min(wins["high"], score["high"]) >= 0
    return bool(data["fresh_win_rate"] >= wins["before"] + due and never_worse)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", choices=["startrek", "gymnasium"])
    met = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if parser.parse_args().games == "startrek":
            for setting in SETTINGS:
                names = ("klingons", "stardates", "bases")
                values = {name: [value] for name, value in zip(names, setting, strict=True)}
                met.append(tuned(str(setting), TuningRequest("startrek", values=values), scratch))
        else:
            for number, game in enumerate(ENVIRONMENTS):
                tables = scratch / f"{number}.toml"
                TuningProblem.open(game, None, may_write=True).copy_to(tables)
                met.append(tuned(game, TuningRequest(game, tables), scratch))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
