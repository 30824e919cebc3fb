"""What the person's steering changed, in words."""

from tandem.games._core import Game
from tandem.games._language import tr
from tandem.games._reasons import spoken
from tandem.studies._play import Advice


def describe_effect(game: Game, advice: Advice | None) -> list[str]:
    if not (advice and advice.effect and advice.analysis):
        return []
    effect, best = advice.effect, advice.analysis.best
    sentences = []
    if effect.freed is not None:
        text = tr("Disabling freed {0:.0%} of the search for the other moves.")
        sentences.append(text.format(effect.freed))
    priorities = advice.analysis.steering.prioritised
    if priorities and all(advice.analysis.of(move).proven for move in priorities):
        sentences.append(tr("Your priorities are proven."))
    elif effect.prioritised:
        text = tr("Your priorities got {1:.0%} of the search; in T1, {0:.0%}.")
        sentences.append(text.format(*effect.prioritised))
    if best in advice.steering.disabled:
        return sentences
    if best == effect.former_advice:
        return [
            *sentences,
            tr("The advice is still {0}.").format(spoken(game, best)),
        ]
    text = tr("The advice changed from {0} to {1}.")
    return [*sentences, text.format(spoken(game, effect.former_advice), spoken(game, best))]
