"""A power analysis as a page, and as JSON."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tandem.studies._analysis.answer import arm_name, rival_name
from tandem.studies._analysis.assumptions import Request, Sample, player_name
from tandem.studies._analysis.hypotheses import Hypothesis
from tandem.studies._analysis.power import TARGET, ContrastModels, Curve, hoped_for
from tandem.studies._analysis.synthetic import Model
from tandem.studies._protocol.assignment import cycle
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._reporting.document import (
    MISSING,
    Document,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
    without_empties,
)
from tandem.studies._reporting.wording import number, with_interval
from tandem.studies._stats.inference import mean
from tandem.studies._stats.scales import PERCENT


@dataclass(frozen=True)
class _Line:
    name: str
    test: str
    curve: Curve
    obstacle: str  # why no number of participants will do, if so


@dataclass(frozen=True)
class Power:
    protocol: FrozenProtocol
    sample: Sample
    request: Request
    model: Model | None
    hypotheses: Sequence[tuple[Hypothesis, Curve]]
    models: ContrastModels
    contrasts: Mapping[str, Curve]

    def _lines(self) -> Iterator[_Line]:
        for one in self.protocol.contrasts:
            model, obstacle = self.models[one.name], "give expected and spread, or a pilot"
            if model:
                none = "not within the margin" if one.equivalence else "no effect to find"
                obstacle = "" if hoped_for(model) else none
            test = one.outcome + f" within ±{one.equivalence or 0:g}" * bool(one.equivalence)
            yield _Line(one.name, test, self.contrasts[one.name], obstacle)
        keys = [one.key[:2] for one, _ in self.hypotheses]
        for hypothesis, curve in self.hypotheses:
            if curve.gain is not None:
                name, test = arm_name(*hypothesis.key[:2], keys), f"H+M > {rival_name(hypothesis)}"
                yield _Line(name, test, curve, "no gain to find" * (curve.gain <= 0))

    @property
    def needs(self) -> Table:
        rows = [
            [
                *(line.name, line.test, number(line.curve.gain, signed=True)),
                line.obstacle or str(line.curve.needed or f"over {max(line.curve.power)}"),
            ]
            for line in self._lines()
        ]
        headings = "Question", "Test", "Assumed effect", "Participants"
        return Table(f"Participants for {TARGET:g}% power", headings, rows, labels=2)

    @property
    def assumptions(self) -> list[str]:
        request, model = self.request, self.model
        given = ", ".join(f"{name} = {score:g}" for name, score in request.assumed.items())
        lines = [
            f"The figures come from {self.sample.source}."
            + f" These were given instead: {given}." * bool(given),
            "They are taken to be true, though a small sample knows them only roughly. Nobody "
            f"drops out. Participants come in multiples of {cycle(self.protocol)}, which complete "
            "the design.",
        ]
        if self.models:
            lines.append(
                "A contrast has the value and the spread that the protocol expects, and otherwise "
                "the sample's. A test of equivalence assumes 0 unless it is given a value."
            )
        if model:
            draws = max(level.draws for level in model.levels.values())
            lines.append(
                f"One person's matches of a game have a latent correlation of {model.within:.2f} "
                f"in one condition and {model.across:.2f} across conditions, and nobody learns or "
                f"tires. At most {draws:.0%} of matches are drawn. M plays {model.baseline:,} "
                "matches per game and interval."
            )
        margin = 196 * math.sqrt(0.16 / request.studies)
        return [
            *lines,
            f"Power is the share of {request.studies:,} synthetic studies in which the report's "
            "own test finds the effect, with Holm's correction. It is good to about "
            f"{margin:.0f} points.",
        ]

    @property
    def document(self) -> Document:
        series = [
            Series(f"{line.name}: {line.test}", [Point(*at) for at in line.curve.power.items()])
            for line in self._lines()
            if not line.obstacle
        ]
        plots = [Lines("power", "Power by size", "Participants", "Power, %", series, TARGET)]
        sections = [
            Section("How many people", [self.needs, *plots * bool(series)]),
            Section("Assumptions", [*map(Paragraph, self.assumptions), *self._tables()]),
        ]
        subtitle = f"The size of the study “{self.protocol.name}”"
        return Document(
            self.protocol.title, subtitle, self.sample.stamp, [], without_empties(sections)
        )

    def _tables(self) -> Iterator[Table]:
        rows = [
            [
                name,
                *(number(figure, 2) for figure in (model.effect, model.spread)),
                str(len(self.sample.contrasts.get(name, ())) or MISSING),
            ]
            for name, model in self.models.items()
            if model
        ]
        yield Table("Contrasts", ("Contrast", "Value", "Spread", "People in the sample"), rows)
        rows = []
        for mode, level in self.model.levels.items() if self.model else ():
            seen = mean(self.sample.units(mode), PERCENT)
            figures = number(level.score), f"{level.draws:.0%}", with_interval(seen), str(seen.n)
            rows.append([mode[0], player_name(mode), *figures])
        headings = ("Game", "Player", "Assumed", "Draws", "In the sample", "People, or M's matches")
        yield Table("Scores", headings, rows, labels=2)

    def as_json(self) -> dict[str, Any]:
        def figures(curve: Curve, findable: bool) -> dict[str, Any]:
            return {
                "needed": curve.needed if findable else None,
                "power": [{"participants": n, "power": p} for n, p in curve.power.items()],
            }

        def hypotheses(*rivals: str) -> list[dict[str, Any]]:
            return [
                {"game": one.arm.game, "condition": one.arm.condition, "hypothesis": str(one)}
                | {"alone": one.alone, "gain": curve.gain, **figures(curve, (curve.gain or 0) > 0)}
                for one, curve in self.hypotheses
                if one.rival in rivals
            ]

        return {
            "assumptions": self.assumptions,
            "scores": [
                {"game": game, "player": name, "score": level.score, "draws": level.draws}
                for (game, name), level in (self.model.levels.items() if self.model else ())
            ],
            "hypotheses": hypotheses("H", "M"),
            "against_consulted": hypotheses("consulted M"),
            "contrasts": [
                {"name": name, "value": curve.gain, "spread": model and model.spread}
                | figures(curve, bool(model and hoped_for(model)))
                for name, curve in self.contrasts.items()
                for model in [self.models[name]]
            ],
        }
