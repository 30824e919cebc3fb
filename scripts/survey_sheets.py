"""Which sheets of a clone of ggp-org/ggp-repository load, and why the others do not.

It takes each game's latest version. One that loads is searched briefly and played out at random,
with its board worked out in every position. Anything but a refusal with a cause is a failure.
"""

import random
import re
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tandem.engine import analyse
from tandem.games import UnknownGameError, load
from tandem.games._core import diagram
from tandem.games._core.state import in_words

FAILED = "failed"
CAUSES = {
    "it is for|without chance": "not for two players",
    "simultaneous": "simultaneous",
    "too large|moves, and the limit": "too large",
    "endless": "endless",
    "no legal move|goal value": "a state without a move or a goal",
    "": "against the language's rules",
}


def latest(clone: Path) -> Iterator[Path]:
    def version(file: Path) -> tuple[int, str]:
        return int(name[1:]) if re.fullmatch(r"v\d+", name := file.parent.name) else 0, file.name

    for folder in sorted(clone.glob("war/root/games/*/")):
        if files := list(folder.rglob("*.kif")):
            yield max(files, key=version)


def verdict(file: Path) -> tuple[str, str]:
    try:
        state, chance, drawn, clicked = load(file).start(), random.Random(0), True, True
        analyse(state, "classic:simulations=20", seed=0)
        while not state.result:
            shown, moves = diagram(state), state.legal_moves()
            drawn, clicked = drawn and shown.drawn, clicked and len(shown.moves) == len(moves)
            state = state.play(in_words(state.game, chance.choice(moves)))
    except UnknownGameError as error:
        cause = str(error).removeprefix(str(file))
        return next(kind for words, kind in CAUSES.items() if re.search(words, cause)), cause
    except Exception:
        return FAILED, traceback.format_exc()
    return "loads, and is " + ("clicked" if clicked else "drawn" if drawn else "listed"), ""


def main(clone: Path) -> int:
    files, counts = list(latest(clone)), Counter[str]()
    load("dots-and-boxes")  # so that the workers need not compile
    with ProcessPoolExecutor() as pool:
        for file, (kind, cause) in zip(files, pool.map(verdict, files), strict=True):
            counts[kind] += 1
            print(f"{file.stem}: {kind}{cause}", flush=True)
    for kind, count in counts.most_common():
        print(f"{count:4} {kind}")
    return int(bool(counts[FAILED]))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
