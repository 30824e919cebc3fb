"""A hunt's report, and its results for a CI server."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tandem.engine._xcs.settings import PAPER
from tandem.games import TandemError
from tandem.games._core.picture import MARKS
from tandem.games._core.state import SIDES, as_typed, other
from tandem.studies._batch.hunt.faults import Finding
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.results import Hunt
from tandem.studies._batch.hunt.spec import FEATURES, MOST_SETBACKS, TIMEOUT, is_function
from tandem.studies._batch.hunt.tables import (
    blocks_table,
    failures_plot,
    findings_table,
    rules_table,
)
from tandem.studies._common.command_lines import command_line
from tandem.studies._common.unicode import encodable, printable
from tandem.studies._common.words import counted
from tandem.studies._reporting.document import Content, Document, Paragraph, Section, Table
from tandem.studies._reporting.junit_xml import JUnitCase, JUnitSuite


def describe_hunt(parameters: HuntParameters) -> str:
    bug = f" with bug {parameters.bug}" * bool(parameters.bug)
    return f"{parameters.game}, {parameters.agent} against {parameters.target}{bug}"


def hunts_report(hunts: Sequence[Hunt], rules: int = 0) -> Document:
    """Of one hunt, or in brief of one for each seeded bug. The last section has the results."""
    first, alone = hunts[0], len(hunts) == 1
    sampled = first.parameters.agent != "exhaustive"
    blocks: list[Content] = [_finding_table(first, one) for one in first.findings if alone]
    if sampled:
        blocks.append(blocks_table(hunts))
    for hunt in hunts:
        if hunt.best_rules(rules):
            blocks.append(rules_table(hunt, rules))
        if alone or not sampled:
            which = f"Bug {hunt.parameters.bug or 'none'}: " * (not alone)
            blocks.append(Paragraph(which + " ".join(conclusion(hunt))))
    if alone and sampled:
        blocks.append(failures_plot(first))
    sections = [Section("Results", blocks)]
    if alone and first.findings:
        sections.insert(0, Section("Findings", [findings_table(first)]))
    subtitle = describe_hunt(first.parameters) + " with each bug" * (not alone)
    return Document("Hunt", subtitle, "", [], sections)


def replay_command(hunt: Hunt, finding: Finding) -> str:
    parameters = hunt.parameters
    words = ["tandem", "replay", as_typed(parameters.game), "--moves", " ".join(finding.moves)]
    words += ["--at", str(finding.fault_at), "--target", parameters.target]
    if is_function(finding.feature):
        words += ["--feature", finding.feature, "--seat", finding.seat]
    words += ["--bug", str(parameters.bug)] * bool(parameters.bug)
    words += ["--seed", str(finding.seed)] * (finding.seed is not None)
    return command_line(
        words + ["--timeout", f"{parameters.timeout:g}"] * (parameters.timeout != TIMEOUT)
    )


def _finding_table(hunt: Hunt, finding: Finding) -> Table:
    played = (*finding.moves, "never made")[finding.fault_at - 1]
    side = other(finding.seat)
    try:
        about, board = hunt.parameters.game.about, hunt.board(finding)
        mark = f", as {(MARKS if about.source else about.sides)[SIDES.index(side)]}"
    except TandemError:  # the game of a stored hunt may have been removed or changed
        mark, board = "", []
    count = f", in {counted(finding.games, 'game')}" if finding.games else ""
    count = count or (", found by the random hunter" if hunt.parameters.agent == "xcs" else "")
    detail = f"; {finding.detail}" * bool(finding.detail)
    rows = [
        ["Game", " ".join(finding.moves) or "(no move yet)"],
        ["Fault", f"move {finding.fault_at} was {played}{detail}"],
        *(["", line] for line in board),
        ["Replay", replay_command(hunt, finding)],
    ]
    title = f"{finding.feature}: {finding.cause} (the target moving {side}{mark}{count})"
    return Table(title, ("", ""), rows, 2)


def describe_finding(hunt: Hunt, finding: Finding) -> str:
    return printable(_finding_table(hunt, finding).as_lines())


def conclusion(hunt: Hunt) -> Iterator[str]:
    blocks, parameters = hunt.blocks, hunt.parameters
    games, positions = sum(b["games"] for b in blocks), max(b["positions"] for b in blocks)
    for chances in hunt.chances:
        random, best = Fraction(chances["random"]), Fraction(chances["best"])
        yield (
            f"Moving {chances['seat']}, a random hunter breaks a feature with chance {random} "
            f"({float(1e6 * random):,.0f} in a million), and the best hunter with chance {best}."
        )
    if parameters.agent != "exhaustive" and games < parameters.games * len(blocks):
        yield f"Play stopped early, after {MOST_SETBACKS} hangs or deaths of the target."
    promises = "; ".join(
        FEATURES.get(name, f"keeps {printable(name)}") for name in parameters.features
    )
    seats = " or ".join(parameters.seats)
    if hunt.findings:
        yield f"{counted(len(hunt.findings), 'finding')} in {games:,} games."
    elif hunt.proof == "exact":
        yield f"Proven, over all {games:,} games of a hunter moving {seats}: the target {promises}."
    elif hunt.proof:
        yield (
            f"In all {games:,} games of a hunter moving {seats}, the target {promises}. That is a "
            "proof only if it always answers a position as it did here, each time that it was "
            "asked."
        )
    else:
        each = "up to " * (len(blocks) > 1)
        yield (
            f"No finding in {games:,} games, which put the target in {each}{positions:,} different "
            f"positions{' a block' * bool(each)}. That is no proof."
        )
    if blocks[0].get("certainty") == "sampled":
        yield "The target varies or hangs, so no chance is exact and games may be missed."


def as_suite(hunt: Hunt) -> JUnitSuite:
    """A case for each feature. Its name tells hunts apart, since GitLab shows one case a name."""
    parameters, cases = hunt.parameters, []
    for feature in dict.fromkeys(
        [*encodable(parameters.features), *(one.feature for one in hunt.findings)]
    ):
        breaches = [one for one in hunt.findings if one.feature == feature]
        details = "\n\n".join(describe_finding(hunt, one) for one in breaches)
        cases.append(
            JUnitCase(feature, breaches[0].cause or feature, details)
            if breaches
            else JUnitCase(feature)
        )
    parts = [
        parameters.game.name,
        parameters.target,
        parameters.bug and f"bug{parameters.bug}",
        parameters.agent,
    ]
    parts += ["paper" * (parameters.xcs == PAPER), f"seat-{'-'.join(parameters.seats)}"]
    parts += [parameters.seed and f"seed{parameters.seed}"]
    name = ".".join(str(part) for part in parts if part)
    return JUnitSuite(name, sum(block["seconds"] for block in hunt.blocks), cases)
