"""What both fronts ask of a protocol before anyone is recruited. Libraries load when used."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tandem.studies._analysis.options import BASELINE_MATCHES, Options
from tandem.studies._common.errors import FileError, StudyError
from tandem.studies._common.targets import check_target
from tandem.studies._common.writing import write_text
from tandem.studies._protocol.assignment import cycle
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._simulation.population import Traits

if TYPE_CHECKING:
    from tandem.studies._analysis.assumptions import Request
    from tandem.studies._analysis.headroom import Headroom
    from tandem.studies._analysis.power_report import Power
    from tandem.studies._jobs.runner import Runner

SAMPLE = 40  # simulated participants behind a power analysis, at least
IDEAL_MATCHES = 100

# Gives the runner for one stage of the work, from the name of what that stage counts.
Running = Callable[[str], AbstractContextManager["Runner"]]


@dataclass(frozen=True)
class StudyPlanning:
    protocol: FrozenProtocol
    running: Running
    population: Traits = field(default_factory=Traits)
    seed: int = 0

    def simulate(self, participants: int) -> int:
        """Returns how many were not in the database already."""
        from tandem.studies._simulation.cohort import Cohort, simulate

        with self.running("participants") as runner:
            return simulate(runner, Cohort(self.protocol, self.population, self.seed), participants)

    def prepare_report(self) -> Options:
        """Play M for those participants, and return the options that take in just them."""
        from tandem.studies._simulation.baseline import play_baseline
        from tandem.studies._simulation.cohort import Cohort

        with self.running("matches of M") as runner:
            play_baseline(runner, [self.protocol], "simulated", BASELINE_MATCHES, self.seed)
        prefix = Cohort(self.protocol, self.population, self.seed).prefix
        return Options(frozenset({"simulated"}), cohort=(prefix, str(self.population)))

    def power(
        self, request: "Request", pilot: Path | None = None, participants: int | None = None
    ) -> "Power":
        from tandem.studies._analysis import assumptions, power, samples
        from tandem.studies._analysis.power_report import Power
        from tandem.studies._analysis.synthetic import arm_modes
        from tandem.studies._simulation.cohort import Cohort

        protocol, hypotheses = self.protocol, assumptions.has_hypotheses(self.protocol)
        assumptions.check_request(protocol, request)
        sample = assumptions.Sample("the protocol", "", ())
        if pilot:
            sample = samples.pilot_sample(pilot, protocol)
        elif hypotheses or samples.simulable(protocol):
            cohort = Cohort(protocol, self.population, self.seed)
            with self.running("participants") as runner:
                count = participants or SAMPLE + -SAMPLE % cycle(protocol)
                sample = samples.simulated_sample(runner, cohort, count)
        machines = {mode for arm in arm_modes(protocol).values() for mode in arm.machine.values()}
        if hypotheses and "M" not in request.assumed and machines - sample.machine.keys():
            with self.running("matches of M") as runner:
                played = samples.machine_scores(runner, protocol, request.baseline, self.seed)
            sample = replace(sample, machine={**played, **sample.machine})
        model = assumptions.fit(protocol, sample, request) if hypotheses else None
        models = assumptions.fit_contrasts(protocol, sample, request)
        with self.running("sizes") as runner:
            first = power.contrast_curves(protocol, models, request, runner)
            curves = power.hypothesis_curves(protocol, model, request, runner) if model else []
        return Power(protocol, sample, request, model, curves, models, first)

    def headroom(
        self, baseline: int = BASELINE_MATCHES, matches: int = IDEAL_MATCHES
    ) -> "Headroom":
        from tandem.studies._analysis.headroom import Headroom, match_rooms, trial_rooms
        from tandem.studies._simulation.baseline import play_baseline

        protocol = self.protocol
        if not any(condition.assisted for condition in protocol.played):
            raise StudyError("no condition has an adviser, so there is no M to compare with")
        with self.running("matches of M") as runner:
            machine = play_baseline(runner, [protocol], "simulated", baseline, self.seed)
        with self.running("matches of the ideal person") as runner:
            rooms = match_rooms(runner, protocol, machine, matches, self.seed)
        with self.running("positions") as runner:
            return Headroom(protocol, rooms, trial_rooms(runner, protocol, self.seed))


def write_preregistration(protocol: FrozenProtocol, path: Path, force: bool = False) -> None:
    from tandem.studies._analysis.preregistration import preregistration

    check_target(path, ".md")
    if path.exists() and not force:
        raise FileError(f"{path} exists, and may hold your own words: choose another, or force it")
    write_text(path, preregistration(protocol))
