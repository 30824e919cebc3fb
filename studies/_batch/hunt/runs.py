"""A whole hunt: checking what was asked, running its blocks, and gathering what they found."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from tandem.engine._players.plugins import plug_ins
from tandem.engine._xcs.learner import compile_xcs
from tandem.games._core.picture import picture
from tandem.games._core.state import load, replay
from tandem.studies._batch.hunt.blocks import HuntBlock, is_compiled
from tandem.studies._batch.hunt.faults import Finding, gathered
from tandem.studies._batch.hunt.features import Oracle
from tandem.studies._batch.hunt.spec import FEATURES, NO_LOSS, HuntSpec, is_function
from tandem.studies._batch.hunt.targets import command_of, open_target
from tandem.studies._common.errors import HuntError
from tandem.studies._common.own_code import fingerprint
from tandem.studies._common.words import suggest
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.sources import DIGEST
from tandem.studies._store.jobs import Row


@dataclass(frozen=True)
class Hunt:
    spec: HuntSpec
    blocks: Sequence[Row]
    findings: Sequence[Finding]

    @property
    def proof(self) -> str | None:
        """Either "exact", or "conditional" on the target always answering as it did."""
        certainty = self.blocks[0].get("certainty")
        return certainty if certainty != "sampled" and not self.findings else None

    def board(self, finding: Finding) -> list[str]:
        """The position in which the target went wrong."""
        return picture(replay(self.spec.game, finding.moves[: finding.fault_at - 1]))

    def as_json(self) -> dict[str, Any]:
        spec, own = self.spec, ("findings", "rules", "exact", "certainty")
        chances = self.blocks[0].get("exact", [])
        return {
            "game": spec.game.name,
            **{key: getattr(spec, key) for key in ("target", "bug", "agent", "seed")},
            "features": spec.features,
            "seats": spec.seats,
            "blocks": [{k: v for k, v in row.items() if k not in own} for row in self.blocks],
            "findings": [asdict(one) | {"board": self.board(one)} for one in self.findings],
            "proof": self.proof,
            "exact": [
                row | {f"{who}_chance": float(Fraction(row[who])) for who in ("random", "best")}
                for row in chances
            ],
        }


def checked_spec(spec: HuntSpec) -> HuntSpec:
    spec = replace(spec, game=load(spec.game))
    for name in spec.features:
        if name not in FEATURES and not is_function(name):
            fix = suggest(name, FEATURES)
            raise HuntError(f"unknown feature {name[:40]!r}: {fix} Your own is FILE.py:FUNCTION")
    if spec.target == NO_LOSS and spec.game.name != "tictactoe":
        raise HuntError(f"{NO_LOSS} plays only tictactoe: name a bot for {spec.game} with --target")
    if spec.bug and spec.target != NO_LOSS:
        raise HuntError(f"only the target {NO_LOSS} has seeded bugs")
    return spec


def _own_files(spec: HuntSpec) -> list[Path]:
    texts = [text.rpartition(":")[0] for text in (spec.target, *spec.features) if is_function(text)]
    texts += re.findall(r"(?i)^(?!exec:).*\.toml", spec.target)
    words = command_of(spec) if not is_function(spec.target) else None
    return [Path(spec.folder, text) for text in (*texts, *(words or ()))]


def hunt(runner: Runner, spec: HuntSpec, blocks: int) -> Hunt:
    spec = checked_spec(spec)
    runner.prepare([spec.game])
    Oracle(spec)
    open_target(spec).close()  # one that cannot start is bad input, and not a finding
    if spec.agent == "xcs" or is_compiled(spec):
        compile_xcs(for_graphs=is_compiled(spec))
    files = _own_files(spec)
    if not files:
        spec = replace(spec, folder="")
    versions = {"sources": spec.game.fingerprint + DIGEST, "files": fingerprint(files)}
    recipe = asdict(spec) | {"game": spec.game.name, "xcs": spec.xcs._asdict()} | versions
    # A developer's code may have changed where no digest sees it, so a finished hunt is not reused.
    tasks = 1 if spec.agent == "exhaustive" else blocks
    rows = runner.run(
        Job(
            "hunt",
            recipe,
            tasks,
            HuntBlock(spec),
            reusable=not (files or spec.target.partition(":")[0] in plug_ins()),
            games=[spec.game],
        )
    )
    return Hunt(spec, rows, gathered(rows))
