"""Who was left out and why, and a methods paragraph from the protocol."""

from collections import Counter

from tandem.studies._analysis.counts import headcount
from tandem.studies._analysis.data import Data
from tandem.studies._analysis.design import describe_design
from tandem.studies._analysis.plan_words import describe_exclusions, describe_tests
from tandem.studies._common.words import listed
from tandem.studies._reporting.document import Content, Paragraph, Section, Table
from tandem.studies._store.database import PROGRAM_VERSION

_REASONS = {
    "erased": "Erased, or refused consent",
    "pilot": "Pilot runs",
    "simulated": "Simulated",
    "excluded": "Excluded by the experimenter",
    "screened out": "Failed attention checks",
    "duplicate": "A second copy of a simulated participant",
    "other": "Not of this simulation",
    "unfinished": "Did not finish",
    "inattentive": "Failed more attention checks than the plan allows",
    "hasty": "Moved faster than the plan allows",
}


def exclusions_section(data: Data) -> Section:
    selection = data.selection
    people = Counter((one.kind, one.assigned.group, one.standing) for one in selection.people)
    rows = [
        [_REASONS[reason], listed([p.label for p in who]) * (reason == "excluded"), str(len(who))]
        for reason, who in selection.left_out.items()
    ]
    finished = [match for match in data.matches if match.score is not None]
    matches = {
        ("Training", "everything"): data.training_left_out,
        ("Training", "the tests"): sum(match.training for match in finished),
        ("Optional", "the tests"): sum(not (m.training or m.tested) for m in finished),
        ("Unfinished", "all but the outcomes"): len(data.matches) - len(finished),
        ("Not wholly graded", "what needs grades"): sum(not match.graded for match in finished),
    }
    blocks = [
        Table(
            "Participants in this report",
            ("Kind", "Group", "Status", "Participants"),
            [[*key, str(count)] for key, count in sorted(people.items())],
            labels=3,
            note="The finished matches of someone who left count, if they let their data be kept.",
        ),
        Table("Participants left out", ("Reason", "Who", "Participants"), rows, labels=2),
        Table(
            "Matches left out",
            ("Kind", "Left out of", "Matches"),
            [[*key, f"{count:,}"] for key, count in matches.items() if count],
            labels=2,
        ),
    ]
    return Section("Exclusions", blocks)


def methods_section(data: Data) -> Section:
    selection, options = data.selection, data.options
    blocks: list[Content] = []
    for one in selection.protocols:
        who = headcount(person for person in selection.people if person.protocol.id == one.id)
        version = f"Version {one.version} of the protocol “{one.name}” ({one.id[:8]})"
        blocks.append(
            Paragraph(" ".join([f"{version} has {who or 'nobody'} here.", *describe_design(one)]))
        )
    if not blocks:
        blocks.append(Paragraph("The database holds no protocol."))
    regraded = (
        f"Moves were graded again by the referee {selection.regrade}, and those grades are used. "
        if selection.regrade
        else ""
    )
    newest = selection.protocols[-1] if selection.protocols else None
    positions = (
        "Positions where the choice could not matter were "
        f"{'counted' if options.all_positions else 'left out'}. "
    )
    made = (
        f"{regraded}{positions * selection.has_matches}The analysis was made with Tandem "
        f"{PROGRAM_VERSION}. The comparison of H+M with H and M follows Świechowski, Merrick, "
        "Mańdziuk and Abbass, Human-Machine Cooperation Loop in Game Playing."
    )
    if newest:
        blocks += map(Paragraph, [*describe_tests(newest), describe_exclusions(selection.plan)])
    made = made if selection.has_matches else made.partition(" The comparison")[0]
    return Section("Methods", [*blocks, Paragraph(made), _engines_table(data)])


def _engines_table(data: Data) -> Table:
    played = data.selection.played.values()
    counts = Counter((one.game.about.title, one.lineup) for one in played)
    rows = [
        [
            game,
            one.opponent,
            one.adviser or "none",
            str(one.rules_version),
            one.search_version,
            f"{count:,}",
        ]
        for (game, one), count in counts.items()
    ]
    headings = ("Game", "Opponent", "Adviser", "Rules version", "Search version", "Matches")
    return Table("The engines, as they were stored with each match", headings, rows, labels=3)
