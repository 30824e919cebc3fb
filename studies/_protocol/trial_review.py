"""What to think about again in a protocol's trials, ratings and payment."""

from collections import Counter
from collections.abc import Iterator

from tandem.games import TandemError
from tandem.studies._common.errors import Problem
from tandem.studies._common.words import listed
from tandem.studies._protocol.answering import accuracy_of, key_of
from tandem.studies._protocol.assignment import blocks
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.trials import TrialsSection, parts_of


def trial_warnings(protocol: FrozenProtocol) -> Iterator[Problem]:
    for trials in protocol.trials:
        yield from _repeats(protocol, trials)
        yield from _inexact_shares(protocol, trials)
    for number, rating in enumerate(protocol.ratings, 1):
        asked = [c for c in protocol.played if c.name in (rating.conditions or [c.name])]
        if rating.when == "before-advice" and not any(c.assisted for c in asked):
            yield Problem(f"ratings[{number}]", "its conditions have no advice: it is never asked")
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


def position_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    """Those that only the right answers show. It takes up to seconds for each position."""
    for trials in protocol.trials:
        theirs = [one for one in protocol.conditions if one.trials == trials.name]
        errs = any(share < 1 for one in theirs for share in accuracy_of(protocol, one))
        ids, key = Counter(row.id.casefold() for row in trials.rows), f"trials.{trials.name}"
        if (commonest := ids.most_common(1)[0])[1] > 1:
            yield Problem(f"{key}.rows", f"has the id {commonest[0]!r} more than once")
        easy = []
        for game in dict.fromkeys(protocol.design.games):
            for row in (row for rows in trials.sets_for(game) for row in rows):
                try:
                    easy += [row.id] * (not key_of(trials, row, game).wrong)
                except TandemError as error:
                    yield Problem(f"{key}.rows", f"position {row.id}: {error}")
        if easy and (errs or trials.choices == "two"):
            cause = f"every move is right in {listed(easy[:10])}, and this design needs a wrong one"
            yield Problem(f"{key}.positions", f"{cause}: remove them, or give a column right")
