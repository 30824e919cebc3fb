"""An ideal person in the participant's seat: one who knows the referee's grade of every move."""

import functools
from dataclasses import dataclass
from typing import Literal

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.seeds import derive_seed
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import State
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.score_curve import score_curve
from tandem.studies._match.grades import Grade, analysis_of, examine, grade, warm_up_for
from tandem.studies._match.own_adviser import load_adviser
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.players import RefereeSection
from tandem.studies._reporting.document import Document, Section
from tandem.studies._simulation.baseline import (
    BaselineMatch,
    StoredSetting,
    play_in_seat,
    setting_fingerprint,
)

Means = Literal["disable", "prioritise", "overrule"]


@dataclass(frozen=True)
class IdealParameters:
    setting: StoredSetting
    referee: RefereeSection
    means: Means
    seed: int


class _IdealPerson:
    """A steerer acts after the first interval, runs the rest, and plays the advice."""

    def __init__(self, parameters: IdealParameters, seed: int) -> None:
        game = parameters.setting.game
        self._referee = search_settings(engine_for(game, parameters.referee))
        self._adviser = load_adviser(engine_for(game, parameters.setting.adviser), game)
        self._means, self._seed = parameters.means, seed

    def choose(self, state: State) -> str:
        seed, moves = derive_seed(self._seed, len(state.moves)), state.legal_moves()
        if not moves[1:]:
            return moves[0]
        analysis = analysis_of(examine(state, self._referee, derive_seed(seed, "referee")))
        grades = {move: grade(analysis, move, None) for move in moves}
        best = min(grades, key=lambda move: _merit(grades[move]))
        if self._means == "overrule":
            return best
        consultation = Consultation(state, self._adviser, seed)
        consultation.simulate()
        faulty = [m for m, one in grades.items() if m != best and not one.is_at_worst("good")]
        consultation.steer(self._means, faulty if self._means == "disable" else best)
        return [consultation.simulate() for _ in range(INTERVALS - 1)][-1].best


def _merit(one: Grade) -> tuple[bool, float]:
    return one.sound is False, one.loss


def _play(parameters: IdealParameters, task: int) -> BaselineMatch:
    seed = derive_seed(parameters.seed, "ideal", parameters.setting.game.name, task)
    return play_in_seat(parameters.setting, _IdealPerson(parameters, seed), seed)


def _describe(parameters: IdealParameters) -> str:
    return f"{parameters.setting.game.name}, {parameters.means}"


def _report(outcome: Outcome[IdealParameters, BaselineMatch]) -> Document:
    curve = score_curve("the ideal person", [match["score"] / 100 for match in outcome.results])
    about = _describe(outcome.parameters)
    return Document("Ideal play", about, "", [], [Section("Results", [curve])])


IDEAL_PLAY = JobKind(
    "ideal-play",
    IdealParameters,
    BaselineMatch,
    lambda parameters: setting_fingerprint(parameters.setting),
    _describe,
    _report,
)


def ideal_scores(runner: Runner, parameters: IdealParameters, matches: int) -> list[int]:
    game = parameters.setting.game
    runner.prepare([game])
    warm_up_for(game, search_settings(engine_for(game, parameters.referee)))
    job = Job(IDEAL_PLAY, parameters, matches, functools.partial(_play, parameters), games=[game])
    return [match["score"] for match in runner.run(job).results]
