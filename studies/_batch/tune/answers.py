"""What a tuning's report leads with: the gain on fresh games, crashes, and what makes it hard."""

from collections.abc import Mapping, Sequence

from tandem.studies._batch.tune.parameters import TrainingParameters
from tandem.studies._batch.tune.results import (
    Gain,
    Sensitivity,
    SettingRuns,
    beats_written,
    in_words,
)
from tandem.studies._batch.tune.subject import CrashedGame, cause_of
from tandem.studies._common.words import counted
from tandem.studies._reporting.document import Content, Paragraph, Section, Table

_MEASURES = {"win_rate": ("Percent won", 1), "score": ("Mean score", 3), "fitness": ("Fitness", 3)}
_SHOWN = 200  # decisions of a crash; the JSON has them all


def _cells(gain: Gain, digits: int) -> list[str]:
    change = gain["after"] - gain["before"]
    return [
        *(f"{mean:.{digits}f}" for mean in (gain["before"], gain["after"])),
        f"{change:+z.{digits}f}",
        f"{gain['low']:+z.{digits}f} to {gain['high']:+z.{digits}f}",
    ]


def _verdict(group: SettingRuns) -> str:
    run = group.best_run
    if beats_written(run):
        return "better"
    if group.keeps_written:
        return "written numbers kept"
    return "worse" if run["gains"]["fitness"]["high"] < 0 else "not clearly better"


def _sentence(group: SettingRuns, fresh: str) -> str:
    gains = group.best_run["gains"]
    written, tuned, change, interval = _cells(gains["win_rate"], 1)
    figures = (
        f"wins {tuned}% of {fresh} and the written one {written}%, a difference of {change} points "
        f"(95% interval {interval})."
    )
    if gains["win_rate"]["low"] <= 0 < gains["score"]["low"]:
        written, tuned, _, _ = _cells(gains["score"], 3)
        figures += f" Its mean score is {tuned}, against {written}."
    if group.keeps_written:
        return (
            f"Nothing clearly beats the written numbers, so they are kept. The best try {figures}"
        )
    return f"The tuned player is {_verdict(group)}. It {figures}"


def result_section(parameters: TrainingParameters, groups: Sequence[SettingRuns]) -> Section:
    groups = [group for group in groups if "gains" in group.best_run]
    fresh = f"{parameters.fresh:,} fresh {parameters.noun}"
    figures = ("Written", "Tuned", "Difference", "95% interval")
    rest = f". The score is the return, and a win is {parameters.win}"
    rest = rest if parameters.win else ", plus the share of wins"
    note = (
        f"Both players meet the same {parameters.noun}, which had no part in the search. Fitness "
        "is the score, scaled so that 0 and 1 are the worst and the best that the game declares "
        f"or that random play gets{rest}. "
        "A tuned player is better if the interval of its gain in fitness is above 0, and it wins "
        "no less often."
    )
    if len(groups) != 1:
        rows = [[g.label, _verdict(g), *_cells(g.best_run["gains"]["win_rate"], 1)] for g in groups]
        headings = ("Setting", "The tuned player", *figures)
        return Section("Result", [Table(f"Percent won of {fresh}", headings, rows, 2, note)])
    gains = groups[0].best_run["gains"]
    rows = [[label, *_cells(gains[key], digits)] for key, (label, digits) in _MEASURES.items()]
    table = Table(f"The best run, on {fresh}", ("", *figures), rows, 1, note)
    return Section("Result", [Paragraph(_sentence(groups[0], fresh)), table])


def crash_section(crashes: Sequence[CrashedGame]) -> Section:
    blocks: list[Content] = []
    for crash in crashes:
        made = crash["decisions"]
        given = {**crash["setting"], **crash["amounts"]}
        where = f"With seed {crash['seed']}" + f" and {in_words(given, given)}" * bool(given)
        listed = f": {', '.join(made[:_SHOWN])}{', ...' * bool(made[_SHOWN:])}" * bool(made)
        text = f"{crash['feature']}: {cause_of(crash)}. {where}, after "
        blocks.append(Paragraph(f"{text}{counted(len(made), 'decision')}{listed}."))
    advice = "Such games counted as lost, so tune again when they are mended."
    return Section("Findings", [*blocks, Paragraph(advice)] * bool(blocks))


def difficulty_section(
    parameters: TrainingParameters,
    settings: Sequence[tuple[str, Mapping[str, float], Sequence[Sensitivity]]],
) -> Section:
    """For each setting: its label, the win rates by skill, and what its parameters do."""
    fresh = f"{parameters.fresh:,} fresh {parameters.noun}"
    skills = Table(
        f"Percent won of {fresh}, by skill",
        ("Setting", "Weak", "Middling", "Best"),
        [
            [label, *(f"{rate:.1f}" for rate in skill.values())]
            for label, skill, _ in settings
            if skill
        ],
        note="All follow the same tables. Of 21 players with random numbers in them, the weak one "
        "is the median and the middling one the best. Where they are close, chance can put them "
        f"out of order: each rate is good to {98 / parameters.fresh**0.5:.1f} points.",
    )
    several = len(settings) > 1
    rows = [
        [
            *[label] * several,
            "{}, from {:g} to {:g}".format(row["parameter"], *row["values"]),
            *_cells(row["win_rate"], 1),
        ]
        for label, _, sensitivity in settings
        for row in sensitivity
    ]
    levers = Table(
        "What moves the best player's percent won most",
        (*["Setting"] * several, "Parameter", "From", "To", "Difference", "95% interval"),
        rows,
        1 + several,
        "Each goes from a fifth below its value to a fifth above, or by one if that is more. The "
        "player is not tuned again.",
    )
    return Section("Difficulty", [skills, levers])
