"""What to think about again in a protocol's trials, ratings and payment."""

import itertools
from collections import Counter
from collections.abc import Iterator

from tandem.games import TandemError
from tandem.games._core.state import State, load, replay
from tandem.studies._common.errors import Problem, StudyError
from tandem.studies._common.words import listed
from tandem.studies._match.answers import AnswerKey
from tandem.studies._protocol.answering import accuracy_of, key_of
from tandem.studies._protocol.assignment import blocks
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.trials import TrialPosition, TrialsSection, parts_of


def trial_warnings(protocol: FrozenProtocol) -> Iterator[Problem]:
    for trials in protocol.trials:
        yield from _repeats(protocol, trials)
        yield from _inexact_shares(protocol, trials)
    for number, rating in enumerate(protocol.ratings, 1):
        asked = [c for c in protocol.played if c.name in (rating.conditions or [c.name])]
        if rating.when == "before-advice" and not any(c.assisted for c in asked):
            yield Problem(f"ratings[{number}]", "its conditions have no advice: it is never asked")
        blocks_of = [protocol.trials_of(one) for one in asked]
        if all(trials and len(trials.rows) < rating.every for trials in blocks_of) and asked:
            yield Problem(f"ratings[{number}].every", "is more than the trials: it is never asked")
    for number, condition in enumerate(protocol.conditions, 1):
        sometimes = condition.critical or condition.uses or condition.advice == "on-request"
        if sometimes and accuracy_of(protocol, condition):
            cause = "its accuracy is exact over all trials, but not over those in which it speaks"
            yield Problem(f"conditions[{number}].adviser", cause)
        figures = condition.display in ("table", "numbers", "contrast")
        if condition.assisted and protocol.adviser_of(condition).overconfidence and not figures:
            cause = "shows no Q, so the adviser's overconfidence cannot be seen"
            yield Problem(f"conditions[{number}].display", cause)
    if protocol.payment.per_point and not any(one.points for one in protocol.played):
        yield Problem("payment.per_point", "no condition gives points, so there is no bonus")


def _repeats(protocol: FrozenProtocol, trials: TrialsSection) -> Iterator[Problem]:
    theirs = {one.name for one in protocol.played if one.trials == trials.name}
    if not theirs:
        yield Problem(f"trials.{trials.name}", "no condition has it: use it or remove it")
    one_game = len(set(protocol.design.games)) == 1 or protocol.design.game_order == "one-each"
    for group in protocol.groups:
        counts = [
            sum(
                name in theirs for name in (*group.matches[n % len(group.matches)], *group.optional)
            )
            for n in range(blocks(protocol.design))
        ]
        times = (sum if one_game else max)(counts) + sum(name in theirs for name in group.training)
        if times > min(len(trials.sets_for(game)) for game in protocol.design.games):
            cause = f"the group {group.name!r} meets it {times} times, and so sees positions again"
            yield Problem(f"trials.{trials.name}", f"{cause}: make more sets, with --sets {times}")
            return


def _inexact_shares(protocol: FrozenProtocol, trials: TrialsSection) -> Iterator[Problem]:
    sizes = {len(rows) for game in protocol.design.games for rows in trials.sets_for(game)}
    conditions = (one for one in protocol.played if one.trials == trials.name)
    for name, accuracy in {one.adviser: accuracy_of(protocol, one) for one in conditions}.items():
        for size in sorted(sizes) if accuracy else ():
            parts = parts_of(size - trials.practice, accuracy)
            for (places, wrong), share in zip(parts, accuracy, strict=True):
                if abs(len(places) - wrong - share * len(places)) > 1e-6:
                    yield Problem(
                        f"advisers.{name}.accuracy",
                        f"{share:g} of {len(places)} trials is no whole number, so the advice will "
                        f"be right in {len(places) - wrong}",
                    )


def _answers(
    protocol: FrozenProtocol, trials: TrialsSection
) -> Iterator[tuple[TrialPosition, State, AnswerKey]]:
    """The first time, it takes up to seconds for each position."""
    for game in dict.fromkeys(protocol.design.games):
        for row in itertools.chain.from_iterable(trials.sets_for(game)):
            try:
                yield row, replay(load(game), row.moves), key_of(trials, row, game)
            except TandemError as error:
                raise StudyError(f"position {row.id}: {error}") from None


def position_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    """Those that only the right answers show."""
    for trials in protocol.trials:
        theirs = [one for one in protocol.conditions if one.trials == trials.name]
        errs = any(share < 1 for one in theirs for share in accuracy_of(protocol, one))
        ids, key = (
            Counter(row.id.casefold() for row in trials.rows),
            f"trials.{trials.name}.positions",
        )
        if (commonest := ids.most_common(1)[0])[1] > 1:
            yield Problem(key, f"has the id {commonest[0]!r} more than once")
        try:
            answers = list(_answers(protocol, trials))
        except StudyError as error:
            yield Problem(key, str(error))
            continue
        easy = [row.id for row, _, answer in answers if not answer.wrong]
        if easy and (errs or trials.choices == "two"):
            cause = f"every move is right in {listed(easy[:10])}, and this design needs a wrong one"
            yield Problem(key, f"{cause}: remove them, or give a column right")
        if hopeless := [row.id for row, _, answer in answers if answer.refuted and not row.right]:
            yield Problem(key, f"no choice is right in {listed(hopeless[:10])}: offer one that is")


def position_warnings(protocol: FrozenProtocol) -> Iterator[Problem]:
    """Likewise, for a protocol without such faults."""
    for trials in protocol.trials:
        key, first = f"trials.{trials.name}.positions", dict[State, str]()
        for row, state, answer in _answers(protocol, trials):
            if first.setdefault(state, row.id) != row.id:
                yield Problem(key, f"{row.id} is the same position as {first[state]}")
            if answer.refuted:
                cause = (
                    f"{answer.refuted[0]} is called right, but is proven to throw the result away"
                )
                yield Problem(key, f"in {row.id}, {cause}")
            if not answer.wrong:
                yield Problem(key, f"in {row.id} every move is right, so it measures nothing")
