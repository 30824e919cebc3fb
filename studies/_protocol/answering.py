"""From a planned trial to one that can be run: its right answers, choices and scripted advice."""

from collections.abc import Sequence

from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import Game, checked, replay
from tandem.studies._match.answers import AnswerKey, answer_key, judged
from tandem.studies._match.trial import TrialSetup
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.players import NamedAdviser
from tandem.studies._protocol.script import Step
from tandem.studies._protocol.trials import TrialPosition, TrialsSection, parts_of, shuffled


def accuracy_of(protocol: FrozenProtocol, condition: Condition) -> tuple[float, ...]:
    adviser = protocol.adviser_of(condition)
    return adviser.accuracy if isinstance(adviser, NamedAdviser) else ()


def key_of(trials: TrialsSection, row: TrialPosition, game: Game) -> AnswerKey:
    """Of the moves that can be chosen. The first time, it may take seconds."""
    state = replay(game, row.moves)
    right, choices = (
        [checked(state, move) for move in given] for given in (row.right, row.choices)
    )
    analysis = judged(state)
    assert analysis
    key = answer_key(analysis, choices, right)
    if trials.choices == "two" and key.wrong and not choices:
        return answer_key(analysis, (key.right[0], key.wrong[0]), key.right[:1])
    return key


def trial_for(protocol: FrozenProtocol, step: Step, seed: int) -> TrialSetup:
    """`seed` is the same for all the trials of a person's block."""
    assert step.trial
    assert step.match
    assert step.block
    planned, game, trials = step.trial, step.block.game, protocol.trials_of(step.match.condition)
    assert trials
    row, advice = planned.position, None
    key, state = key_of(trials, row, game), replay(game, row.moves)
    if accuracy := accuracy_of(protocol, step.match.condition):
        keys = [key_of(trials, other, game) for other in planned.run]
        shares = accuracy[:1] if planned.practice else accuracy
        misled = planned.number - 1 in _misled(keys, shares, derive_seed(seed, planned.practice))
        advice = key.wrong[0] if misled else key.right[0]
    choices = tuple(move for move in state.legal_moves() if move in key.qs)
    return TrialSetup(
        position=row.id,
        set=row.set,
        moves=state.moves,
        right=key.right,
        choices=choices if len(choices) < len(state.legal_moves()) else (),
        number=planned.number,
        count=len(planned.run),
        practice=planned.practice,
        feedback=trials.feedback == "always"
        or (trials.feedback == "practice" and planned.practice),
        advice=advice,
        qs=key.qs if advice else {},
    )


def _misled(keys: Sequence[AnswerKey], accuracy: Sequence[float], seed: int) -> set[int]:
    """The places at which the advice is wrong."""
    misled: set[int] = set()
    for places, wrong in parts_of(len(keys), accuracy):
        fallible = [place for place in places if keys[place].wrong]
        misled.update(shuffled(fallible, derive_seed(seed, places.start))[:wrong])
    return misled
