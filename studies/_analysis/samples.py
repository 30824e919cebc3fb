"""Scores for a power analysis, from simulated participants or from a pilot."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tandem.studies._analysis.data import grouped, read_data
from tandem.studies._analysis.names import Names
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.power import Sample
from tandem.studies._analysis.synthetic import ALONE, Mode
from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import counted, listed
from tandem.studies._jobs.runner import Runner
from tandem.studies._protocol.engines import pooling_key
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._simulation.baseline import current_lineup, play_baseline
from tandem.studies._simulation.cohort import Cohort, simulated_scores
from tandem.studies._store.database import Store


def _by_mode(
    protocol: FrozenProtocol, matches: Iterable[tuple[str, str, float]]
) -> dict[Mode, list[float]]:
    names, by_mode = Names([protocol]), defaultdict(list)
    assisted = {condition.name: condition.assisted for condition in protocol.conditions}
    for game, condition, score in matches:
        by_mode[
            names.game(protocol, protocol.game(game)), condition if assisted[condition] else ALONE
        ].append(score)
    return dict(by_mode)


def machine_scores(
    runner: Runner, protocol: FrozenProtocol, matches: int, seed: int
) -> dict[str, list[int]]:
    played = play_baseline(runner, [protocol], "simulated", matches, seed)
    return {
        Names([protocol]).game(protocol, setting.game): scores for setting, scores in played.items()
    }


def simulated_sample(runner: Runner, cohort: Cohort, participants: int) -> Sample:
    """Without M."""
    people = [
        _by_mode(cohort.protocol, one) for one in simulated_scores(runner, cohort, participants)
    ]
    source = f"{counted(participants, 'simulated participant')} ({cohort.population})"
    return Sample(source, "SIMULATED DATA", people, {})


def pilot_sample(path: Path, protocol: FrozenProtocol) -> Sample:
    """The people in a database who met this protocol's engines, with M if it was played there."""
    with Store(path, "read") as store:
        data = read_data(store, Options(frozenset({"pilot"}), grades="first"))
    selection, names = data.selection, Names([protocol])
    matches = grouped((match for match in data.matches if match.tested), lambda m: m.person)
    settings = {game: pooling_key(protocol, game) for game in protocol.design.games}
    lineups = {game: current_lineup(setting) for game, setting in settings.items()}
    people, kinds = [], set()
    for one in selection.people:
        conditions = {
            theirs.name: ours.name
            for theirs in one.protocol.conditions
            for ours in protocol.conditions
            if theirs.assisted == ours.assisted and (theirs.name == ours.name or not ours.assisted)
        }
        usable = [
            (played.game.name, conditions[played.condition], match.score or 0)
            for match in matches.get(one.id, ())
            for played in [selection.played[match.id]]
            if played.game in settings
            and played.condition in conditions
            and pooling_key(one.protocol, played.game) == settings[played.game]
            and played.lineup in (lineups[played.game], replace(lineups[played.game], adviser=None))
        ]
        if usable:
            people.append(_by_mode(protocol, usable))
            kinds.add(one.kind)
    if not people:
        raise StudyError(
            f"{path} has no pilot or live participant who finished a match with this protocol's "
            "games, rules, side, opponent and adviser"
        )
    machine = {
        names.game(protocol, game): scores
        for game in protocol.design.games
        if (scores := selection.machine(settings[game], lineups[game]))
    }
    source = f"{counted(len(people), listed(sorted(kinds)) + ' participant')} in {path.name}"
    return Sample(source, "PILOT DATA" if "pilot" in kinds else "", people, machine)
