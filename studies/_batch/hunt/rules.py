"""The rules that XCS has learned, as a developer reads them."""

from tandem.engine._hunters.agents import XcsHunter
from tandem.engine._hunters.encoding import encoding_of
from tandem.games._core.state import Game, Side
from tandem.studies._batch.hunt.results import ListedRule

_MOST_RULES = 100


def listed_rules(hunter: XcsHunter, game: Game, seat: Side) -> list[ListedRule]:
    """Those that most expect a failure, for how well they have been tried."""
    cells, rules = encoding_of(game), hunter.learner.rules()
    rules.sort(key=lambda r: -r.prediction * r.fitness * r.experience / (r.experience + 20))
    return [
        {
            "condition": " / ".join(" ".join(row) for row in cells.rows(rule.condition)),
            "action": hunter.names[rule.action],
            "prediction": rule.prediction,
            "error": rule.error,
            "fitness": rule.fitness,
            "numerosity": rule.numerosity,
            "experience": rule.experience,
            "seat": seat,
        }
        for rule in rules[:_MOST_RULES]
    ]
