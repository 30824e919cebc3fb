"""Who was left out and why, and a methods paragraph from the protocol."""

from collections import Counter

from tandem.studies._analysis.counts import headcount
from tandem.studies._analysis.data import Data
from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.assignment import completion, cycle, slot
from tandem.studies._protocol.model import (
    SEARCHES,
    Condition,
    EngineSection,
    FrozenProtocol,
    OpponentSection,
    RefereeSection,
)
from tandem.studies._reporting.document import Content, Paragraph, Section, Table
from tandem.studies._store.database import PROGRAM_VERSION

_REASONS = {
    "erased": "Erased, or refused consent",
    "pilot": "Pilot runs",
    "simulated": "Simulated",
    "excluded": "Excluded by the experimenter",
    "duplicate": "A second copy of a simulated participant",
    "other": "Not of this simulation",
    "unfinished": "Did not finish",
}
_TIMING = {
    "always": "advice on every move",
    "on-request": "advice on request",
    "after-first-choice": "advice after a recorded first choice",
}
_GAME_ORDERS = {
    "fixed": "in that order",
    "latin": "in orders given by a Williams Latin square",
    "one-each": "one of them each",
}


def exclusions_section(data: Data) -> Section:
    selection = data.selection
    people = Counter(
        (one.kind, slot(one.protocol, one.slot).group, one.standing) for one in selection.people
    )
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
    blocks: list[Content] = [Paragraph(_design(protocol, data)) for protocol in selection.protocols]
    if not blocks:
        blocks.append(Paragraph("The database holds no protocol."))
    regraded = (
        f"Moves were graded again by the referee {selection.regrade}, and those grades are used. "
        if selection.regrade
        else ""
    )
    blocks.append(
        Paragraph(
            f"{regraded}The participant was the unit of every test. H+M was compared with H by a "
            "paired t-test where people played both ways, and otherwise by Welch's test. Where "
            "assisted matches came at other places than unassisted ones, the same contrast among "
            "those who had no assistance was subtracted, if there were such. H+M was compared "
            "with the matches of the adviser alone (M), in the same seat and with the same "
            "budget and opponent, by Welch's test, taking neither variance to be less than luck "
            "at the pooled score implies. Where a side did not vary, Clopper-Pearson bounds "
            "replaced Student's t, and were combined by Newcombe's square-and-add method. Tests "
            "were two-sided at 5%, with Holm's correction in each table. Positions where the "
            f"choice could not matter were {'counted' if options.all_positions else 'left out'}. "
            f"The analysis was made with Tandem {PROGRAM_VERSION}, after Świechowski, Merrick, "
            "Mańdziuk and Abbass, Human-Machine Cooperation Loop in Game Playing."
        )
    )
    return Section("Methods", [*blocks, _engines_table(data)])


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


def _design(protocol: FrozenProtocol, data: Data) -> str:
    design = protocol.design
    who = headcount(one for one in data.selection.people if one.protocol.id == protocol.id)
    games = listed([game.about.title for game in design.games])
    order = f", {_GAME_ORDERS[design.game_order]}" if design.games[1:] else ""
    groups = [
        f"“{group.name}” ({'; '.join(', '.join(block) for block in group.matches)}"
        + (f"; after {len(group.training)} for training" if group.training else "")
        + (f"; then up to {len(group.optional)} optional" if group.optional else "")
        + ")"
        for group in protocol.groups
    ]
    latin = design.condition_order == "latin"
    aids = {aid for condition in protocol.conditions for aid in condition.aids}
    grading = [aid for aid in ("review", "practice", "progress") if aid in aids]
    sentences = [
        f"Under version {protocol.version} of the protocol “{protocol.name}” ({protocol.id[:8]}), "
        f"{who or 'no participants have yet'} played {games}{order}, moving {design.side}, "
        f"in {counted(design.sittings, 'sitting')}.",
        f"The opponent was {_engine(protocol.opponent)}.",
        f"The adviser was {_engine(protocol.adviser)}, in three intervals."
        * any(condition.assisted for condition in protocol.conditions),
        f"The conditions were {listed([_condition(c) for c in protocol.conditions])}.",
        f"The matches of a game were, by group, {listed(groups)}.",
        "Conditions changed places between participants by a Williams Latin square." * latin,
        completion(cycle(protocol)),
        f"Every move was graded by a separate referee: {_engine(protocol.referee)}.",
        f"Its grades were shown only after a match, through {listed(grading)}."
        if grading
        else "Its grades were not shown.",
    ]
    return " ".join(filter(None, sentences))


def _engine(player: EngineSection | RefereeSection) -> str:
    if isinstance(player, OpponentSection) and player.engine == "evolved":
        return f"alpha-beta to depth {player.depth}, over {len(player.weights)} evolved weights"
    if isinstance(player, RefereeSection) and player.engine == "learned":
        return (
            f"Tandem's learned referee with a budget of {player.simulations:,}, which gives a "
            "practical Q by a discounted alpha-beta search, proves exact results apart from it, "
            "and revises both when the match is over"
        )
    if player.engine in SEARCHES and player.engine.startswith("level"):
        return f"UCT at Tandem's level {player.engine.removeprefix('level')} of 8"
    if player.engine not in SEARCHES:
        return f"the engine “{player.engine}” from another package, as in the table below"
    seconds = player.seconds if isinstance(player, EngineSection) else None
    budget = f"{seconds:g} seconds" if seconds else f"{player.simulations:,} simulations"
    threads = f" on {player.threads} threads" if player.threads > 1 else ""
    tuned = isinstance(player, EngineSection) and player.exploration is not None
    constant = (
        f", C = {player.exploration:g}" if isinstance(player, EngineSection) and tuned else ""
    )
    return f"UCT ({player.engine}{constant}) with {budget} per move{threads}"


def _condition(condition: Condition) -> str:
    parts = ["unassisted"]
    if condition.assisted:
        steering = f"could {listed(condition.steering)} moves" if condition.steering else ""
        parts = [_TIMING[condition.advice], steering or "no steering"]
    if condition.aids:
        parts.append(f"aids: {', '.join(condition.aids)}")
    return f"“{condition.name}” ({'; '.join(parts)})"
