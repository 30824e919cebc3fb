"""The paper's analysis: outcomes, the quality of play, and the evaluation step by step."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from tandem.studies._analysis.data import Data, Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.measures import Measure, Measures, summarise
from tandem.studies._analysis.options import Options
from tandem.studies._common.words import listed
from tandem.studies._reporting.document import (
    Content,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
    TableCell,
    Tone,
)
from tandem.studies._reporting.wording import with_interval
from tandem.studies._stats.inference import Mean
from tandem.studies._stats.scales import PERCENT, POINTS, SECONDS, Scale

Summaries = dict[tuple[str, str], dict[str, Mean]]  # by game and condition, then by measure

_TONES: dict[float | None, Tone] = {100: "good", 50: "fair", 0: "bad", None: "muted"}


def outcomes_section(data: Data) -> Section:
    people = {one.id: one for one in data.selection.people}
    names = [name for _, name in data.cells] + [match.condition for match in data.matches]
    played = sorted({match.condition for match in data.matches}, key=names.index)
    marks = {name: _letter(index) for index, name in enumerate(played)}
    legend = (
        "A win is 100, a draw 50 and a loss 0. The letter is the condition: "
        f"{listed([f'{mark} for “{name}”' for name, mark in marks.items()])}. Assisted matches "
        "have a frame. An r marks a resignation, and three dots a match that is unfinished. A "
        "blank was not played."
    )
    blocks: list[Content] = [Paragraph(legend)] if played else []
    for game, matches in grouped(data.matches, lambda match: match.game).items():
        columns = sorted(set(map(_column, matches)))
        rounds = columns[-1][0] > 1
        rows: list[list[str | TableCell]] = []
        for person, theirs in grouped(matches, lambda match: match.person).items():
            one = people[person]
            tiles = {_column(match): _tile(match, marks[match.condition]) for match in theirs}
            name = one.label + (" (withdrawn)" if one.withdrawn else "")
            rows.append([name, *(tiles.get(column, "") for column in columns)])
        headings = [
            (f"{round_}." if rounds else "") + (str(number) if counts else f"Training {number}")
            for round_, counts, number in columns
        ]
        blocks.append(Table(game, ["Participant", *headings], rows, grid=True))
    return Section("Outcomes", blocks)


def _letter(index: int) -> str:
    return chr(ord("A") + index % 26) + str(index // 26 or "")


def _column(match: Match) -> tuple[int, bool, int]:
    return match.round, not match.training, match.number


def _tile(match: Match, mark: str) -> TableCell:
    score = "…" if match.score is None else f"{match.score:g}"
    text = f"{score}{'r' * match.resigned} {mark}"
    return TableCell(text, _TONES[match.score], match.assisted, match.id)


def summaries(cells: Mapping[tuple[str, str], Sequence[Match]], options: Options) -> Summaries:
    measures, by_cell = Measures(options), {}
    # Counts have no natural end for a bound, so the most that the game has shown stands in.
    scales = {}
    for game, played in grouped(itertools.chain(*cells.values()), lambda m: m.game).items():
        legal = (turn.verdict.legal_moves for m in played for turn in m.turns if turn.verdict)
        longest = max(len(match.turns) for match in played)
        scales[game] = Scale(1, max(legal, default=1), 1), Scale(0, max(longest, 1), 1)
    for (game, condition), matches in cells.items():
        ranks, steps = scales[game]
        wanted: dict[str, tuple[Measure, Scale]] = {
            "score": (measures.score, PERCENT),
            "median_rank": (measures.median_rank, ranks),
            "mean_rank": (measures.mean_rank, ranks),
            "mean_loss": (measures.mean_loss, POINTS),
            "length": (measures.length, steps),
            "good_moves": (measures.good_moves, steps),
            "good_percent": (measures.good_percent, Scale(0, 100, 100 / steps.high)),
            "mistakes": (measures.mistakes, steps),
            "seconds": (measures.seconds, SECONDS),
            "median_seconds": (measures.median_seconds, SECONDS),
            "total_seconds": (measures.total_seconds, SECONDS),
        }
        by_cell[game, condition] = {
            name: summarise(matches, measure, scale, options.by_match)
            for name, (measure, scale) in wanted.items()
        }
    return by_cell


def play_section(data: Data, by_cell: Summaries) -> Section:
    options, measures = data.options, Measures(data.options)

    def table(title: str, names: Sequence[str], note: str) -> Table:
        headings = [name.replace("_", " ").capitalize() for name in names]
        rows = [
            [*cell, *(with_interval(by_cell[cell][name]) for name in names)] for cell in by_cell
        ]
        return Table(title, ["Game", "Condition", *headings], rows, labels=2, note=note)

    def denominators(matches: Sequence[Match]) -> list[str]:
        graded = [match for match in matches if match.graded]
        figures = (
            len({match.person for match in matches}),
            len(matches),
            len(graded),
            sum(len(match.turns) for match in graded),
            sum(len(measures.counted(match)) for match in graded),
            len({match.person for match in graded if measures.counted(match)}),
        )
        return [f"{figure:,}" for figure in figures]

    unit = (
        "Each figure is a mean over matches, ± 1.96 standard errors, as in the paper. One person's "
        "matches are not independent, so these intervals are too narrow."
        if options.by_match
        else "Each figure is the mean of the participants' own means over their finished matches, "
        "with its 95% interval."
    )
    positions = (
        "Every position is counted, as in the paper, even where no choice could matter."
        if options.all_positions
        else "Ranks, loss and good moves take only the counted positions: those with several legal "
        "moves that are not all proven to be alike. Elsewhere a move of rank 1 is no mistake."
    )
    blocks: list[Content] = [
        Paragraph(unit),
        table(
            "Score and the rank of moves",
            ("score", "median_rank", "mean_rank", "mean_loss"),
            "Rank 1 has the referee's highest Q. Loss is that Q less the played move's.",
        ),
        table(
            "Length, good moves and mistakes in a match",
            ("length", "good_moves", "good_percent", "mistakes"),
            f"Length is the participant's own steps. A good move loses at most "
            f"{options.good_within:g} points. A mistake is the paper's, and not a review's label: "
            f"its Q is at least {options.mistake_drop:g} points below that of their previous move.",
        ),
        table(
            "Thinking time",
            ("seconds", "median_seconds", "total_seconds"),
            "The mean and the median for one of the participant's own moves, and the total for a "
            "match. It runs from the start of the turn, and so includes waiting for the adviser."
            + " The times of simulated participants mean nothing."
            * any(one.kind == "simulated" for one in data.selection.people),
        ),
        Table(
            "Denominators",
            (
                "Game",
                "Condition",
                "Participants",
                "Matches",
                "Graded",
                "Positions",
                "Counted",
                "From",
            ),
            [[*cell, *denominators(matches)] for cell, matches in data.cells.items()],
            labels=2,
            note=f"{positions} The last column is the participants with any counted position.",
        ),
        *_evaluations(data),
    ]
    return Section("Quality of play", blocks if by_cell else [])


def _evaluations(data: Data) -> Iterator[Lines]:
    graded = {cell: [m for m in ms if m.graded] for cell, ms in data.cells.items()}
    for game, cells in grouped(filter(graded.get, graded), lambda cell: cell[0]).items():
        steps = range(max(len(match.turns) for cell in cells for match in graded[cell]))
        if not steps:
            continue
        by_match = data.options.by_match
        series = [
            Series(cell[1], [_at(s, graded[cell], by_match) for s in steps]) for cell in cells
        ]
        note = (
            "The referee's Q of the move played, with 95% bands. A match that is over keeps its "
            "final score, so every step averages the same matches."
            + " A sudden fall may be this referee's cliff, and no finding."
            * data.selection.gradings.has_cliff
        )
        title, x_label = f"Evaluation by step: {game}", "The participant's step"
        yield Lines(f"evaluation {game}", title, x_label, "Mean evaluation", series, 50, note)


def _at(step: int, matches: Sequence[Match], by_match: bool) -> Point:
    def evaluation(match: Match) -> float | None:
        verdict = match.turns[step].verdict if step < len(match.turns) else None
        return verdict.q if verdict else match.score

    point = summarise(matches, evaluation, POINTS, by_match)
    assert point.value is not None
    return Point(step + 1, point.value, point.low, point.high)
