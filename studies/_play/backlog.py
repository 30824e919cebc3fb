"""Working off what a match still needs from a referee, in the window and in a batch alike."""

from collections.abc import Callable, Iterator

from tandem.engine._common.seeds import derive_seed
from tandem.engine._players.spec import search_settings
from tandem.studies._match.answers import examined, is_answer_referee
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import Examination, analysis_of, examine, grade, grade_game
from tandem.studies._match.loop import Position
from tandem.studies._match.regrading import Regrading
from tandem.studies._match.setup import MatchSetup, Seat
from tandem.studies._store.grades import Backlog, Examined, LookedBack


def referee_of(setup: MatchSetup, regrade: Regrading | None) -> Seat:
    if regrade is None:
        return setup.referee
    seed = setup.referee.seed
    return Seat(
        referee(setup.game, f"{regrade.referee}:simulations={regrade.simulations}"),
        derive_seed(seed, "regrade", regrade.seed) if regrade.seed else seed,
    )


def work_off(
    backlog: Backlog, stop: Callable[[], bool] = lambda: False
) -> Iterator[Examined | LookedBack]:
    """Each is to be stored, in this order. The match must be replayable."""
    match, seat = backlog.match, referee_of(backlog.match.setup, backlog.regrade)
    plies, settings = (
        Position.after(match.setup.game, match.moves).plies,
        search_settings(seat.engine),
    )
    found: dict[int, Examination] = {ply - 1: one for ply, one in backlog.assessments.items()}
    previous_q = None
    for ply in backlog.wanted:
        if ply in backlog.qs:
            previous_q = backlog.qs[ply]
        elif ply in backlog.own or ply - 1 not in found:
            seed, played, verdict = derive_seed(seat.seed, ply), plies[ply - 1], None
            shared = match.setup.trial and is_answer_referee(match.setup.game, settings)
            state = played.before
            examination = examined(state, stop) if shared else examine(state, settings, seed, stop)
            if stop() or examination is None:
                return
            found[ply - 1] = examination
            if ply in backlog.own:
                verdict = grade(analysis_of(examination), played.move, previous_q)
                previous_q = verdict.q
            yield Examined(ply, seed, examination, verdict)
    if backlog.looks_back:
        game = grade_game([(ply.side, ply.move) for ply in plies], found, match.result)
        yield LookedBack(game, {ply: derive_seed(seat.seed, ply) for ply in backlog.own})
