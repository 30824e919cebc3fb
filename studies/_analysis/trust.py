"""How far the grades can be trusted: a floor and a ceiling, and agreement with other gradings."""

from collections.abc import Callable, Iterator, Sequence
from statistics import StatisticsError, correlation, fmean

from tandem.studies._analysis.data import Data, Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.measures import average, counts, summarise
from tandem.studies._analysis.options import Options
from tandem.studies._common.words import listed
from tandem.studies._match.grades import is_good
from tandem.studies._match.regrading import Regrading
from tandem.studies._reporting.document import Content, Paragraph, Section, Table
from tandem.studies._reporting.wording import number, with_interval
from tandem.studies._stats.scales import POINTS
from tandem.studies._store.turns import Turn

CLIFF = (
    "This referee has a cliff: where its solver begins to reach the end of the game, Q jumps to "
    "0, 50 or 100 with no bad move in between, and before that it calls most moves good. To grade "
    "on one scale, run `tandem study regrade --referee learned`."
)

# A player's loss in a position, and the chance that their move is good.
_Mover = Callable[[Match, Turn], tuple[float, float] | None]


def trust_section(data: Data) -> Section:
    graded = [match for cell in data.cells.values() for match in cell if match.graded]
    games = grouped((match for match in graded if match.turns), lambda match: match.game)
    if not games:
        return Section("Trust in the grades", [])
    blocks: list[Content] = [_floor_and_ceiling(games, data.options)]
    rows = [row for game, matches in games.items() for row in _agreements(game, matches, data)]
    if rows:
        headings = "Game", "Compared with", "Moves", "Correlation of loss", "Same on good, %"
        note = "Over the counted positions that both have graded."
        blocks.append(Table("Agreement with other gradings", headings, rows, 2, note))
    return Section("Trust in the grades", [*blocks, *map(Paragraph, _about_seeds(data))])


def _floor_and_ceiling(games: dict[str, list[Match]], options: Options) -> Table:
    def played(turn: Turn, q: float | None) -> tuple[float, float] | None:
        if q is None or turn.verdict is None:
            return None
        return turn.verdict.best_q - q, is_good(turn.verdict.best_q - q, options.good_within)

    def own(_match: Match, turn: Turn) -> tuple[float, float] | None:
        return played(turn, turn.verdict.q if turn.verdict else None)

    def advised(_match: Match, turn: Turn) -> tuple[float, float] | None:
        help_ = turn.help
        advice = help_ and (help_.unsteered if help_.steered else help_.advice)
        return played(turn, advice.q if advice else None)

    movers: dict[str, _Mover] = {
        "A random mover (floor)": lambda match, turn: match.at_random.get(turn.ply),
        "The participants": own,
        "The participants, where advised": lambda m, turn: advised(m, turn) and own(m, turn),
        "The unsteered adviser (ceiling)": advised,
    }
    rows = [
        [game, name, *figures]
        for game, matches in games.items()
        for name, mover in movers.items()
        if (figures := _figures(matches, mover, options))
    ]
    note = (
        "All in the participants' own counted positions; the adviser only where it was consulted. "
        "A measure tells players apart only as far as it separates the floor from the ceiling."
    )
    headings = "Game", "Player", "Positions", "Mean loss", "Good percent"
    return Table("Floor and ceiling", headings, rows, 2, note)


def _figures(matches: Sequence[Match], mover: _Mover, options: Options) -> list[str]:
    moves = {
        match.id: [one for t in match.turns if counts(t, options) and (one := mover(match, t))]
        for match in matches
    }
    loss = summarise(matches, lambda match: average(loss for loss, _ in moves[match.id]), POINTS)
    good = summarise(
        matches, lambda match: average(100 * good for _, good in moves[match.id]), POINTS
    )
    positions = sum(map(len, moves.values()))
    return [f"{positions:,}", with_interval(loss), with_interval(good)] if positions else []


def _agreements(game: str, matches: Sequence[Match], data: Data) -> Iterator[list[str]]:
    gradings, within = data.selection.gradings, data.options.good_within
    for other in gradings.others:
        pairs = [
            (turn.verdict.best_q - turn.verdict.q, theirs[turn.ply])
            for match in matches
            for theirs in [match.other_losses.get(other, {})]
            for turn in match.turns
            if turn.verdict and counts(turn, data.options) and turn.ply in theirs
        ]
        if pairs:
            same = 100 * fmean(is_good(a, within) == is_good(b, within) for a, b in pairs)
            name = listed(sorted(map(str, gradings.referees(other))))
            name += " (the first grades)" * (other is None)
            yield [game, name, f"{len(pairs):,}", number(_correlation(pairs), 3), number(same)]


def _correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    try:
        return correlation([one for one, _ in pairs], [other for _, other in pairs])
    except StatisticsError:  # too few, or all the same
        return None


def _about_seeds(data: Data) -> Iterator[str]:
    gradings = data.selection.gradings
    used = gradings.referees(gradings.chosen)
    others = {one for other in gradings.others for one in gradings.referees(other)}
    games = {one.game for one in data.selection.played.values()}
    best = max(used, key=lambda one: one.strength)
    if not gradings.has_cliff and all(game.about.weights for game in games):
        yield (
            "Two seeds of the learned referee agree completely, because it uses no chance in these "
            "games. That does not show that it is right."
        )
    elif not any(one.strength == best.strength and one.seed != best.seed for one in others):
        again = Regrading(
            best.referee if best.referee == "learned" else "strong", best.simulations, best.seed + 1
        )
        yield (
            "Agreement between two seeds has not been measured. To add it here, run "
            f"`tandem study regrade {again.options}`."
        )
    if not gradings.has_cliff and all(
        one.referee != "learned" or one.strength == best.strength for one in others
    ):
        yield "To compare it with a deeper search of these positions, run `tandem study regrade`."
