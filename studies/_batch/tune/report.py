"""The reports of a tuning and of a search for a difficulty."""

from collections.abc import Sequence
from typing import Literal

from tandem.studies._batch.tune.answers import crash_section, difficulty_section, result_section
from tandem.studies._batch.tune.parameters import (
    TrainingParameters,
)
from tandem.studies._batch.tune.results import (
    STAGES,
    Difficulty,
    DifficultyOutcome,
    PlayerRecord,
    RunFigure,
    SettingRuns,
    TuningOutcome,
    by_setting,
    crashes_in,
    in_words,
    skill_in,
)
from tandem.studies._batch.tune.spec import STAR_TREK, TRAINING
from tandem.studies._common.words import counted
from tandem.studies._reporting.document import (
    MISSING,
    Content,
    Document,
    Lines,
    MembershipPlot,
    MembershipRow,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
    without_empties,
)
from tandem.studies._reporting.wording import p_value
from tandem.studies._stats import ranks

# Vorachart and Takagi's Table 1: wins out of ten after 200 generations, by Klingons and stardates.
_PUBLISHED = {
    (10, 30): 3.84,
    (10, 40): 9.94,
    (10, 50): 10.0,
    (15, 30): 0.1,
    (15, 40): 4.62,
    (15, 50): 9.08,
    (20, 30): 0.0,
    (20, 40): 0.9,
    (20, 50): 5.88,
}
PLOTS = ("Convergence", "Memberships")  # a terminal shows the sections before these
_MOST_CURVES = 9
_MEMBERSHIPS = (
    "Blue is the lowest term, and the degrees always sum to one. The written ones are dotted. "
    "Only where two terms cross may matter, so runs can differ widely and play alike."
)


def tuning_report(outcome: TuningOutcome) -> Document:
    parameters, groups = outcome.parameters, by_setting(outcome)
    players = [(group.label, group.champion) for group in groups]
    hardness = [
        (g.label, skill_in(g.runs, g.champion), g.best_run.get("sensitivity", [])) for g in groups
    ]
    sections = [
        result_section(parameters, groups),
        crash_section(crashes_in(outcome.results)),
        difficulty_section(parameters, hardness),
        *(_races if parameters.games else _fixed_games)(parameters, groups),
        Section("Convergence", list(_convergence(groups, parameters.training))),
        Section("Memberships", _memberships(parameters, players)),
        Section("Genes", [_genes(parameters, players)]),
    ]
    scope = counted(len(groups), "setting") if groups[1:] else groups[0].label
    subtitle = parameters.game + f", {scope}" * bool(parameters.game_parameters)
    warnings = [] if parameters.games else _overfitting(parameters, groups)
    return Document("Tuning", subtitle, "", warnings, without_empties(sections))


def _races(parameters: TrainingParameters, groups: Sequence[SettingRuns]) -> list[Section]:
    rows = [
        [
            group.label,
            f"{number}{' (the best)' * (run is group.best_run)}",
            *(f"{run[stage]['fitness']:.3f}" for stage in STAGES),
            f"{run['best']['fresh_win_rate']:.1f}",
        ]
        for group in groups
        for number, run in enumerate(group.runs, 1)
    ]
    noun = parameters.noun
    note = (
        f"A run has {counted(parameters.generations, 'generation')} of {parameters.individuals}. "
        f"Each trial races its parent on {parameters.games:,} new {noun}, and a close race goes on "
        f"to four times as many. The best run is chosen on {parameters.training:,} {noun} of their "
        "own. First is the best of the first generation."
    )
    headings = ("Setting", "Run", "Fitness: written", "first", "tuned", "Percent of fresh won")
    return [Section("The search", [Table("Each run", headings, rows, 2, note)])]


def _fixed_games(parameters: TrainingParameters, groups: Sequence[SettingRuns]) -> list[Section]:
    training = f"{parameters.training:,} training {parameters.noun}"
    fresh = f"{parameters.fresh:,} fresh {parameters.noun}"
    method = (
        f"Each figure is a mean over {counted(min(len(group.runs) for group in groups), 'run')}. "
        "Written is the tables' own numbers, first is the best of the first generation, and tuned "
        f"is the best after {counted(parameters.generations, 'generation')} of "
        f"{parameters.individuals}. Fitness is the mean score plus the share of wins."
    )
    seen = [
        _comparison(groups, "fitness", f"Fitness on the {training}", 4, ranks.LEGEND),
        _wins(groups, f"Wins on the {training}"),
    ]
    shared = f"All runs meet the same {parameters.noun}, so the tests do not allow for their luck."
    unseen = [
        _comparison(groups, "fresh_win_rate", f"Percent won of {fresh}", 1),
        _comparison(groups, "fresh_fitness", f"Fitness on {fresh}", 4, shared),
    ]
    return [
        Section("Training", [Paragraph(method), *seen]),
        Section(f"Fresh {parameters.noun}", unseen),
    ]


def _overfitting(parameters: TrainingParameters, groups: Sequence[SettingRuns]) -> list[str]:
    runs = [group.best_run for group in groups]
    if not (worse := sum(r["best"]["fresh_fitness"] < r["manual"]["fresh_fitness"] for r in runs)):
        return []
    where = f" at {worse} of {len(groups)} settings" * (len(groups) > 1)
    return [
        f"On fresh {parameters.noun} the tuned player is worse than the written one{where}. "
        f"Tuning on {parameters.training:,} may have fitted their luck. Without --training "
        "and --preset, the search meets new ones in each generation."
    ]


def _comparison(
    groups: Sequence[SettingRuns], measure: RunFigure, title: str, digits: int, note: str = ""
) -> Table:
    rows = [
        [
            group.label,
            str(ranking),
            *(f"{mean:.{digits}f}" for mean in ranking.means.values()),
            p_value(ranking.friedman_p),
        ]
        for group in groups
        for ranking in [group.ranking(measure)]
    ]
    headings = ("Setting", "Order", *map(str.capitalize, STAGES.values()), "Friedman p")
    return Table(title, headings, rows, 2, note)


def _wins(groups: Sequence[SettingRuns], title: str) -> Table:
    table, parameters = _comparison(groups, "wins", title, 2), groups[0].parameters
    if (parameters.game, parameters.training) != (STAR_TREK, TRAINING):
        return table
    published = [
        _PUBLISHED.get((int(s["klingons"]), int(s["stardates"]))) if s["bases"] == 3 else None
        for s in (group.setting for group in groups)
    ]
    rows = [
        [*row, MISSING if wins is None else f"{wins:.2f}"]
        for row, wins in zip(table.rows, published, strict=True)
    ]
    note = (
        "The last column is Vorachart and Takagi's tuned player. Their rules, tables and galaxies "
        "were not published in full, and ours are a reconstruction."
    )
    return Table(title, (*table.headings, "The paper"), rows, 2, note)


def _convergence(groups: Sequence[SettingRuns], games: int) -> list[Content]:
    plots: list[Content] = []
    axes: dict[Literal["fitness", "wins"], tuple[int | None, int | None]] = {
        "fitness": (None, None),
        "wins": (0, games),
    }
    for start in range(0, len(groups), _MOST_CURVES):
        for key, (bottom, top) in axes.items():
            title = key.capitalize()
            series = [
                Series(group.label, [Point(n, y) for n, y in enumerate(group.curve(key), 1)])
                for group in groups[start : start + _MOST_CURVES]
            ]
            heading = f"{title} of each generation's leader on {games:,} fixed games, over the runs"
            plots.append(Lines(key, heading, "Generation", title, series, bottom=bottom, top=top))
    return plots


def _memberships(
    parameters: TrainingParameters, players: Sequence[tuple[str, PlayerRecord]]
) -> list[Content]:
    genes = parameters.genes
    inputs = {gene.owner: gene for gene in genes if gene.kind == "peak"}
    if not inputs:
        return [Paragraph("The tables use no fuzzy input.")]
    blocks: list[Content] = [Paragraph(f"Those of the player that is kept. {_MEMBERSHIPS}")]
    for label, player in players:
        memberships = [
            MembershipRow(
                f"{name}, {first.low:g} to {first.high:g}",
                first.low,
                first.high,
                [player["genes"][at] for at in places],
                [genes[at].written for at in places],
            )
            for name, first in inputs.items()
            for places in [[n for n, g in enumerate(genes) if (g.kind, g.owner) == ("peak", name)]]
        ]
        blocks.append(
            MembershipPlot(f"memberships {label}", label, "Percent of the range", memberships)
        )
    return blocks


def _genes(parameters: TrainingParameters, players: Sequence[tuple[str, PlayerRecord]]) -> Table:
    rows = [
        [f"g{at}", gene.name, *(f"{value:.4g}" for value in values)]
        for at, gene in enumerate(parameters.genes)
        for values in [[gene.written, *(player["genes"][at] for _, player in players)]]
    ]
    headings = ("Gene", "Name", "Written", *(label for label, _ in players))
    return Table("The numbers that are kept", headings, rows, 2)


def difficulty_report(outcome: DifficultyOutcome) -> Document:
    parameters, difficulty = outcome.parameters, Difficulty(outcome)
    search, rate, noun = difficulty.search, difficulty.win_rate, parameters.noun
    setting = in_words(parameters.game_parameters, search["setting"])
    answer = (
        f"With {setting}, the best player wins {rate.score:.1%} of {parameters.fresh:,} fresh "
        f"{noun} (95% interval {rate.low:.1%} to {rate.high:.1%}). With the tables' own numbers "
        f"it wins {search['manual']['fresh_win_rate']:.1f}%."
    )
    rows = [
        [
            str(run),
            str(number),
            in_words(parameters.game_parameters, one["setting"]),
            f"{one['win_rate']:.1f}",
        ]
        for run, result in enumerate(outcome.results, 1)
        for number, one in enumerate(result["rounds"], 1)
    ]
    tuned_on = "ever new" if parameters.games else f"{parameters.training:,}"
    note = (
        f"Each round tunes the player on {tuned_on} {noun}, measures it on "
        f"{parameters.fresh:,} others, and moves the settings. The fresh {noun} are neither."
    )
    rounds = Table("The search", ("Run", "Round", "Setting", "Percent won"), rows, 3, note)
    players = [(setting, search["best"])]
    sections = [
        Section("Result", [Paragraph(answer), rounds]),
        crash_section(crashes_in(outcome.results)),
        difficulty_section(
            parameters,
            [(setting, skill_in([search], search["best"]), search.get("sensitivity", []))],
        ),
        Section("Memberships", _memberships(parameters, players)),
        Section("Genes", [_genes(parameters, players)]),
    ]
    missed = f"No setting was found that gives {parameters.wanted:g}%. This is the nearest."
    subtitle = f"{parameters.game}, for a win rate of {parameters.wanted:g}%"
    warnings = [missed] * (not difficulty.reached)
    return Document("Difficulty", subtitle, "", warnings, without_empties(sections))
