"""M, the machine alone: the adviser in the participant's seat, against the same opponent."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from tandem.engine._cooperation import Consultation
from tandem.engine._settings import INTERVALS, SEARCH_VERSION, Settings, derive_seed
from tandem.games._state import kernels, load, other
from tandem.studies._derived import complete
from tandem.studies._errors import StudyError
from tandem.studies._jobs import Job, Runner
from tandem.studies._match import Choice, Player, Position, play_match
from tandem.studies._participant import Kind, leading_kind
from tandem.studies._players import player_for
from tandem.studies._protocol.engines import Setting, engine_for, opponent_for, setting_of
from tandem.studies._protocol.model import Terms
from tandem.studies._store.baselines import JOB_KIND
from tandem.studies._store.database import Store
from tandem.studies._store.jobs import Row
from tandem.studies._store.lineups import Lineup, engines_of
from tandem.studies._store.participants import adopted_terms, insist_on_study, read_people


class _LoneAdviser:
    """Plays what someone would who ran every interval, never steered and always agreed."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self._settings, self._seed = settings, seed

    def choose(self, position: Position) -> Choice:
        seed = derive_seed(self._seed, position.number)
        consultation = Consultation(position.state, self._settings, seed)
        return Choice([consultation.simulate() for _ in range(INTERVALS)][-1].best)


def current_lineup(setting: Setting) -> Lineup:
    """What this Tandem would play an assisted match with."""
    engines, rules = engines_of(setting), kernels(load(setting.game)).rules
    return Lineup(engines["opponent"], engines["adviser"], rules.version, (SEARCH_VERSION,))


@dataclass(frozen=True)
class _Matches:
    study: str
    kind: Kind
    setting: Setting
    seed: int

    def job(self, count: int) -> Job:
        rules = kernels(load(self.setting.game)).rules
        recipe = asdict(self) | {"setting": self.setting.model_dump(exclude_defaults=True)}
        versions = {"rules_version": rules.version, "search_version": SEARCH_VERSION}
        return Job(JOB_KIND, recipe | versions | {"engines": engines_of(self.setting)}, count, self)

    def __call__(self, task: int) -> Row:
        game, side = self.setting.game, self.setting.side
        seed = derive_seed(self.seed, JOB_KIND, self.kind, game, task)
        adviser = engine_for(game, self.setting.adviser).settings
        opponent = opponent_for(game, self.setting.opponent)
        players: tuple[Player, Player] = (
            _LoneAdviser(adviser, derive_seed(seed, "adviser")),
            player_for(opponent, derive_seed(seed, "opponent")),
        )
        seats = dict(zip((side, other(side)), players, strict=True))
        ending = play_match(Position(load(game).start()), seats)
        return {
            "score": 50 if ending.result == "draw" else 100 * (ending.result == side),
            "length": sum(ply.side == side for ply in ending.position.plies),
            "moves": ending.position.moves,
        }


def play_baseline(
    runner: Runner, protocols: Iterable[Terms], kind: Kind, matches: int, seed: int
) -> dict[Setting, list[int]]:
    """M's scores in each game of the protocols that have an adviser."""
    wanted = {
        setting_of(terms, game): terms.name
        for terms in protocols
        for game in terms.design.games
        if any(condition.assisted for condition in terms.conditions)
    }
    runner.prepare(setting.game for setting in wanted)
    return {
        setting: [
            row["score"] for row in runner.run(_Matches(name, kind, setting, seed).job(matches))
        ]
        for setting, name in wanted.items()
    }


@dataclass(frozen=True)
class Played:
    kind: Kind
    scores: dict[Setting, list[int]]
    completed: int  # matches that lacked a grade, or the advice without steering


def baseline_for_study(
    runner: Runner, terms: Terms | None, kind: Kind | None, matches: int, seed: int
) -> Played:
    """Give the study in `runner.db` all that its report compares people with."""
    assert runner.db
    with Store(runner.db, "create" if terms else "write") as store:
        with store.reading() as db:
            if terms:
                insist_on_study(db, terms.name, store.path)
            people, adopted = read_people(db), adopted_terms(db)
        kind = kind or leading_kind(people)
        protocols = [one.terms for one in people if one.kind == kind]
        if newest := terms or (None if protocols else adopted):
            protocols.append(newest)
        if not protocols:
            raise StudyError(f"{store.path} has no {kind} participants: name the protocol too")
        scores = play_baseline(runner, protocols, kind, matches, seed)
        return Played(kind, scores, complete(runner, store))
