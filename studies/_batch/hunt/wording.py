"""A hunt's results, for a terminal and for a CI server."""

import shlex
from collections.abc import Iterator
from fractions import Fraction

from tandem.engine._xcs.settings import PAPER
from tandem.games._core.picture import MARKS
from tandem.games._core.state import SIDES, as_typed, other
from tandem.studies._batch.hunt.faults import Finding
from tandem.studies._batch.hunt.runs import Hunt
from tandem.studies._batch.hunt.spec import FEATURES, MOST_SETBACKS, TIMEOUT
from tandem.studies._common.unicode import encodable, printable
from tandem.studies._common.words import counted
from tandem.studies._reporting.junit_xml import JUnitCase, JUnitSuite


def replay_command(hunt: Hunt, finding: Finding) -> str:
    spec = hunt.spec
    words = ["tandem", "replay", as_typed(spec.game), "--moves", " ".join(finding.moves)]
    words += ["--at", str(finding.fault_at), "--target", spec.target]
    words += ["--bug", str(spec.bug)] * bool(spec.bug)
    words += ["--seed", str(finding.seed)] * (finding.seed is not None)
    return shlex.join(words + ["--timeout", f"{spec.timeout:g}"] * (spec.timeout != TIMEOUT))


def describe(hunt: Hunt, finding: Finding) -> str:
    played = (*finding.moves, "never made")[finding.fault_at - 1]
    side, about = other(finding.seat), hunt.spec.game.about
    mark = (MARKS if about.source else about.sides)[SIDES.index(side)]
    count = f", in {counted(finding.games, 'game')}" if finding.games else ""
    count = count or (", found by the random hunter" if hunt.spec.agent == "xcs" else "")
    lines = [
        f"{finding.feature}: {finding.cause} (the target moving {side}, as {mark}{count})",
        f"  Game    {' '.join(finding.moves) or '(no move yet)'}",
        f"  Fault   move {finding.fault_at} was {played}"
        + (f"; {finding.detail}" if finding.detail else ""),
        *(f"        {line}" for line in hunt.board(finding)),
        f"  Replay  {replay_command(hunt, finding)}",
    ]
    return printable("\n".join(lines))


def conclusion(hunt: Hunt) -> Iterator[str]:
    blocks, spec = hunt.blocks, hunt.spec
    games, positions = sum(b["games"] for b in blocks), max(b["positions"] for b in blocks)
    for row in blocks[0].get("exact", ()):
        random, best = Fraction(row["random"]), Fraction(row["best"])
        yield (
            f"Moving {row['seat']}, a random hunter breaks a feature with chance {random} "
            f"({float(1e6 * random):,.0f} in a million), and the best hunter with chance {best}."
        )
    if spec.agent != "exhaustive" and games < spec.games * len(blocks):
        yield f"Play stopped early, after {MOST_SETBACKS} hangs or deaths of the target."
    promises = "; ".join(FEATURES.get(name, f"keeps {printable(name)}") for name in spec.features)
    seats = " or ".join(spec.seats)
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
    spec, cases = hunt.spec, []
    for feature in dict.fromkeys(
        [*encodable(spec.features), *(one.feature for one in hunt.findings)]
    ):
        breaches = [one for one in hunt.findings if one.feature == feature]
        details = "\n\n".join(describe(hunt, one) for one in breaches)
        cases.append(
            JUnitCase(feature, breaches[0].cause or feature, details)
            if breaches
            else JUnitCase(feature)
        )
    parts = [spec.game.name, spec.target, spec.bug and f"bug{spec.bug}", spec.agent]
    parts += ["paper" * (spec.xcs == PAPER), f"seat-{'-'.join(spec.seats)}"]
    parts += [spec.seed and f"seed{spec.seed}"]
    name = ".".join(str(part) for part in parts if part)
    return JUnitSuite(name, sum(block["seconds"] for block in hunt.blocks), cases)
