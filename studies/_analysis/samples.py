"""The sample behind a power analysis: simulated participants, or a pilot."""

import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from tandem.studies._analysis.arms import intervals_seen
from tandem.studies._analysis.assumptions import Sample
from tandem.studies._analysis.contrasts import place_in
from tandem.studies._analysis.data import Data, Match, read_data
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.synthetic import Mode, arm_modes, modes_of_conditions
from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import counted, listed
from tandem.studies._jobs.runner import Runner
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.contrasts import ContrastDesign, design_of
from tandem.studies._protocol.engines import pooling_key
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import Participant
from tandem.studies._simulation.baseline import current_lineup, play_baseline
from tandem.studies._simulation.cohort import Cohort, ParticipantScores, simulated_scores
from tandem.studies._simulation.derived import complete_here
from tandem.studies._store.database import Store


def machine_scores(
    runner: Runner, protocol: FrozenProtocol, matches: int, seed: int
) -> dict[Mode, Sequence[float]]:
    played = play_baseline(runner, [protocol], "simulated", matches, seed)
    return {
        mode: played[arm.setting][intervals]
        for arm in arm_modes(protocol).values()
        for intervals, mode in arm.machine.items()
    }


def _scores(
    data: Data,
    person: Participant,
    matches: Mapping[tuple[str, str], Sequence[Match]],
    designs: Sequence[ContrastDesign],
) -> ParticipantScores:
    """`matches` are by game and condition."""
    return {
        "matches": [(*key, round(m.score or 0)) for key, own in matches.items() for m in own],
        "intervals": [(*key, *n) for key in matches for n in intervals_seen(matches[key]).items()],
        "contrasts": {
            one.contrast.name: (at[0], [(fmean(d.value for d in own), len(own)) for own in at[1]])
            for one in designs
            if (at := place_in(one, data, person))
        },
    }


def _observe(protocol: FrozenProtocol, store: Store) -> ParticipantScores:
    designs = simulable(protocol)
    if any(design.variable.graded for design in designs):
        complete_here(store)
    data = read_data(store, Options(frozenset({"simulated"}), ignore_rules=True))
    played = data.selection.played
    tested = (match for match in data.matches if match.tested)
    matches = grouped(
        tested, lambda match: (played[match.id].game.name, played[match.id].condition)
    )
    return _scores(data, data.selection.people[0], matches, designs)


def simulable(protocol: FrozenProtocol) -> list[ContrastDesign]:
    designs = (design_of(protocol, contrast) for contrast in protocol.contrasts)
    return [design for design in designs if design.variable.simulable]


def _sample(
    protocol: FrozenProtocol, people: Sequence[ParticipantScores], source: str, stamp: str
) -> Sample:
    modes, scores, intervals, contrasts = modes_of_conditions(protocol), [], [], defaultdict(list)
    for one in people:
        theirs, seen = defaultdict[Mode, list[float]](list), defaultdict[Mode, dict[int, int]](dict)
        for game, condition, score in one["matches"]:
            if mode := modes.get((game, condition)):
                theirs[mode].append(score)
        for game, condition, count, moves in one.get("intervals", ()):
            if mode := modes.get((game, condition)):
                seen[mode][count] = moves
        scores.append(dict(theirs))
        intervals.append(dict(seen))
        for name, placed in one.get("contrasts", {}).items():
            contrasts[name].append(placed)
    return Sample(source, stamp, scores, {}, intervals, contrasts)


def simulated_sample(runner: Runner, cohort: Cohort, participants: int) -> Sample:
    """Without M."""
    observe = functools.partial(_observe, cohort.protocol)
    people = simulated_scores(runner, cohort, participants, observe)
    source = f"{counted(participants, 'simulated participant')} ({cohort.population})"
    return _sample(cohort.protocol, people, source, "SIMULATED DATA")


def _counterpart(ours: FrozenProtocol, theirs: FrozenProtocol, one: Condition) -> Condition | None:
    """Our condition of that name, or else our only unassisted match, if the engines are alike."""
    named = [other for other in ours.conditions if other.name == one.name]
    plain = [other for other in ours.conditions if not (other.assisted or other.trials)]
    for other in named or plain * (len(plain) == 1):
        alike = (other.assisted, bool(other.trials)) == (one.assisted, bool(one.trials))
        game = ours.design.games[0]
        if alike and pooling_key(ours, game, other) == pooling_key(theirs, game, one):
            return other
    return None


def _of_pilot(data: Data, person: Participant, protocol: FrozenProtocol) -> ParticipantScores:
    ours = {
        one.name: _counterpart(protocol, person.protocol, one) for one in person.protocol.played
    }
    matches = defaultdict(list)
    for match in data.matches_by_person.get(person.id, ()):
        played = data.selection.played[match.id]
        if (
            match.tested
            and played.game in protocol.design.games
            and (own := ours[played.condition])
        ):
            lineup = current_lineup(pooling_key(protocol, played.game, own))
            if played.lineup in (lineup, replace(lineup, adviser=None)):
                matches[played.game.name, own.name].append(match)
    alike = all(ours.values()) and set(person.protocol.design.games) <= set(protocol.design.games)
    designs = [design_of(protocol, contrast) for contrast in protocol.contrasts if alike]
    return _scores(data, person, matches, designs)


def pilot_sample(path: Path, protocol: FrozenProtocol) -> Sample:
    """The people in a database who met this protocol's engines, with M if it was played there."""
    with Store(path, "read") as store:
        data = read_data(store, Options(frozenset({"pilot"}), grades="first"))
    everyone = [(one.kind, _of_pilot(data, one, protocol)) for one in data.selection.people]
    usable = [(kind, one) for kind, one in everyone if one["matches"] or one["contrasts"]]
    if not usable:
        raise StudyError(
            f"{path} has no pilot or live participant who finished a match or trials with this "
            "protocol's games, rules, side, opponent and adviser"
        )
    kinds = sorted({kind for kind, _ in usable})
    source = f"{counted(len(usable), listed(kinds) + ' participant')} in {path.name}"
    sample = _sample(
        protocol, [one for _, one in usable], source, "PILOT DATA" * ("pilot" in kinds)
    )
    machine = {
        mode: [*played[intervals].values()]
        for arm in arm_modes(protocol).values()
        for played in [data.selection.machine(arm.setting, current_lineup(arm.setting))]
        for intervals, mode in arm.machine.items()
        if intervals in played
    }
    return replace(sample, machine=machine)
