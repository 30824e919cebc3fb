"""Whether a game can still end."""

import contextlib

from tandem.studies._batch.adapters.interface import ENDS, Failure
from tandem.studies._batch.probe.cases import Case
from tandem.studies._batch.probe.explorer import Diverged, Explorer
from tandem.studies._batch.probe.harness import GameHarness
from tandem.studies._batch.probe.lines import LineCoverage

LONGEST_WAY = 1000  # steps into a game, up to which a trap is looked for
_GAMES, _PLAYOUTS, _HASTE = 1500, 3, 6
_FEWEST_GAMES, _ENOUGH_STEPS = 200, 300_000


def check_ends(harness: GameHarness, case: Case, limit: int, hasty: bool = False) -> None:
    """After the case, random play or an explorer of its own must be able to find an end."""
    if harness.follow(case)[-1]["over"] or harness.longest:
        return
    played, began = harness.case, harness.steps
    limit //= _HASTE if hasty else 1
    for guided, games in ((False, _PLAYOUTS), (True, _GAMES // _HASTE**2 if hasty else _GAMES)):
        explorer = Explorer(
            harness, LineCoverage(()), case.seed, len(played.actions) + limit, guided
        )
        explorer.root = played
        while explorer.games < games and not explorer.ended:
            if explorer.games > _FEWEST_GAMES and harness.steps - began > _ENOUGH_STEPS:
                break
            with contextlib.suppress(Failure):
                try:
                    explorer.play()
                except Diverged:
                    explorer.haste -= 1
        if explorer.ended:
            return
    harness.case = played
    detail = f"not in {limit:,} random steps, nor by exploring"
    raise Failure(ENDS, "no way to an end was found", detail)
