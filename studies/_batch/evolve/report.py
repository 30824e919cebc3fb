"""The report of an evolution."""

from collections.abc import Sequence

from tandem.engine._alphabeta.evaluator import Evaluator, features_of
from tandem.studies._batch.evolve.judging import METHOD
from tandem.studies._batch.evolve.results import (
    CONVERGED,
    Evolution,
    EvolutionOutcome,
    judged_score,
)
from tandem.studies._common.words import counted
from tandem.studies._match.saved import named_weights
from tandem.studies._reporting.document import (
    Content,
    Document,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
    TableCell,
    Tone,
)
from tandem.studies._reporting.wording import number, p_value
from tandem.studies._stats import ranks

_MEASURES = {
    "generations": ("Generations to converge", 1),
    "mean_score": ("Mean score over the whole run", 4),
    "champion_score": ("The champion's score", 4),
}


def evolution_report(outcome: EvolutionOutcome) -> Document:
    evolution, parameters = Evolution(outcome), outcome.parameters
    answer = (
        f"At one ply against the standard heuristic, the champion scores "
        f"{evolution.league_score} "
        f"that evolution did not see. {METHOD}"
    )
    sections = [
        Section("Champion", [Paragraph(answer), *_weights(evolution.champion), *_shifts(evolution)])
    ]
    plots: list[Content] = [
        _fitness("best run", "Fitness in the champion's run", evolution.best_run["history"])
    ]
    if outcome.results[1:]:
        means = {key: evolution.curve(key) for key in ("lowest", "mean", "peak")}
        plots.append(
            _fitness("all runs", f"Fitness, averaged over {len(outcome.results)} runs", means)
        )
    if evolution.comparison():
        series = [_series(shift, evolution.curve("score", shift)) for shift in parameters.shifts]
        title = "The population's match score under each shift"
        plots.append(Lines("shifts", title, "Generation", "Score", series, bottom=None, top=None))
    sections += [Section("Fitness", plots), Section("Runs", [_runs(outcome)])]
    subtitle = f"{parameters.game}, {parameters.genome}, {counted(len(outcome.results), 'run')}"
    return Document("Evolution", subtitle, "", [], sections)


def _series(label: str, values: Sequence[float]) -> Series:
    return Series(label, [Point(generation, y) for generation, y in enumerate(values, 1)])


def _fitness(name: str, title: str, history: dict[str, list[float]]) -> Lines:
    series = [_series(key, history[key]) for key in ("peak", "mean", "lowest")]
    return Lines(name, title, "Generation", "Fitness", series, bottom=None, top=None)


def _weights(player: Evaluator) -> list[Content]:
    """A board for each phase, and the other features' weights under them."""
    features, sections = features_of(player.game), named_weights(player)
    family = {cell: name for name, cells in features.squares.items() for cell in cells}
    columns, rows = (sorted({cell[axis] for cell in family}) for axis in (0, 1))
    blocks: list[Content] = []
    for section, weights in sections.items():
        small = max(abs(weights[name]) for name in features.squares) / 20
        tiles = {(*cell,): _tile(weights[name], small) for cell, name in family.items()}
        board: list[list[str | TableCell]] = [
            [str(r + 1), *(tiles[c, r] for c in columns)] for r in rows
        ]
        title = f"Weights in the {section}" if player.rich else "Weights"
        blocks.append(Table(title, ("", *(chr(ord("a") + c) for c in columns)), board, grid=True))
    if player.rich:
        others = [
            [name.replace("_", " "), *(number(weights[name], 3) for weights in sections.values())]
            for name in features.others
        ]
        blocks.append(Table("Other weights", ("Feature", *map(str.capitalize, sections)), others))
    return blocks


def _tile(weight: float, small: float) -> TableCell:
    tone: Tone = "good" if weight > small else "fair" if weight < -small else "muted"
    return TableCell(number(weight, 3), tone)


def _shifts(evolution: Evolution) -> list[Content]:
    rows = [
        [
            name,
            str(ranking),
            *(f"{m:.{digits}f}" for m in ranking.means.values()),
            p_value(ranking.friedman_p),
        ]
        for key, ranking in evolution.comparison().items()
        for name, digits in [_MEASURES[key]]
    ]
    headings = (
        "Measure",
        "Order",
        *map(str.capitalize, evolution.outcome.parameters.shifts),
        "Friedman p",
    )
    note = (
        f"A run has converged when its population's match score has made {CONVERGED:.0%} of the "
        f"rise that it makes under every shift. {ranks.LEGEND}"
    )
    return [Table("Shifting the coefficients", headings, rows, 2, note)] if rows else []


def _runs(outcome: EvolutionOutcome) -> Table:
    names = ("score", *features_of(outcome.parameters.game).terminal_score_names, "mobility")
    rows = [
        [
            str(run["run"] + 1),
            run["shift"],
            ", ".join(f"{share:.2f}" for share in run["coefficients"]),
            f"{run['final_score']:.3f}",
            f"{judged_score(run):.3f}",
        ]
        for run in outcome.results
    ]
    headings = ("Run", "Shift", f"Last coefficients: {', '.join(names)}", "Play-off", "Judged")
    return Table("Each run's champion", headings, rows, 3, "The play-off alone chooses among them.")
