"""Compiling what a game or a study will need, before anybody waits for it."""

import functools
import os
import threading
from collections import ChainMap
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.compiling import Load, compile_elsewhere
from tandem.engine._mcts.warming import loading, warm_up
from tandem.engine._players.kinds import has_network, new_player
from tandem.engine._players.naming import player_spec
from tandem.engine._players.spec import ALPHA_BETA, PlayerSpec
from tandem.games._core.catalogue import entries
from tandem.games._core.state import Game, find_game, load
from tandem.games._gdl.source import SHIPPED
from tandem.studies._match.engines import engine
from tandem.studies._match.evolved import HEURISTIC
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.model import FrozenProtocol

Progress = Callable[[float], None]  # from 0 to 1; it may be called on another thread
Stop = Callable[[], bool]

_MOST_COMPILERS = 4  # each takes about half a gigabyte


def shipped_games() -> list[Game]:
    """The built-in games, those of installed packages, and Tandem's own rule sheets."""
    return [find_game(name) for name in dict.fromkeys([*entries(), *SHIPPED])]


def prepare_games(games: Iterable[Game], stop: Stop) -> None:
    """Fill the cache for free play, in this order.

    A child of the lowest priority does it all, and no lock is held, so nothing waits for it.
    """
    loads = [_Needs.of_free_play(game).load for game in games]
    compile_elsewhere(loads, lambda _part: None, stop, background=True)


def prepare_now(
    games: Iterable[Game],
    studies: Iterable[FrozenProtocol] = (),
    progress: Progress = lambda _part: None,
    portable: bool = False,
) -> dict[Game, str]:
    """Like `prepare_games`, but on several processors at once, for someone who is waiting.

    Returns why any game could not be prepared. `portable` code serves most other PCs too.
    """
    needs = [_Needs.of_free_play(game) for game in dict.fromkeys(games)]
    needs += [_Needs.of_study(protocol, game) for protocol in studies for game in protocol.games]
    variables, shares = _for_other_processors() if portable else {}, _shared_out(needs)
    done, reporting, ended = [0.0] * len(shares), threading.Lock(), threading.Event()

    def work(number: int, share: list[_Needs]) -> dict[Game, str]:
        def report(part: float) -> None:
            with reporting:
                done[number] = part * len(share)
                progress(sum(done) / len(needs))

        loads = [one.load for one in share]
        failures = compile_elsewhere(loads, report, ended.is_set, variables=variables)
        return {share[index].game: cause for index, cause in failures.items()}

    with ThreadPoolExecutor(_MOST_COMPILERS) as pool:
        try:
            return dict(ChainMap(*pool.map(work, range(len(shares)), shares)))
        finally:
            ended.set()


def prepare_study(
    protocol: FrozenProtocol, progress: Progress = lambda _part: None, stop: Stop = lambda: False
) -> None:
    """Load into this process all that a session can need. `progress` is called only to compile."""
    games = protocol.games

    def report(number: int, part: float) -> None:
        progress((number + part) / len(games))

    for number, game in enumerate(games):
        if stop():
            return
        needs, part = _Needs.of_study(protocol, game), functools.partial(report, number)
        warm_up(game, part, stop, learned=needs.learned, also=needs.load_rest)


def _shared_out(needs: list["_Needs"]) -> list[list["_Needs"]]:
    """What has kernels in common goes to one compiler, as all rule sheets do."""
    kin: dict[Game | None, list[_Needs]] = {}
    for one in needs:
        kin.setdefault(None if one.game.sheet else one.game, []).append(one)
    count, groups = min(os.cpu_count() or 1, _MOST_COMPILERS, len(kin)), list(kin.values())
    return [[one for group in groups[first::count] for one in group] for first in range(count)]


def _for_other_processors() -> dict[str, str]:
    from tandem.games._kernel.processors import compiling_for, own_processor, portable_for

    if processor := portable_for(own_processor()):
        return compiling_for(processor)
    raise SettingsError(
        "portable code needs a processor that can run it: an Intel one with AVX2, or an AMD one "
        "from Zen 3 on"
    )


@dataclass(frozen=True)
class _Needs:
    """The engines that are met in one game. Reasons and lessons need only the plain search."""

    game: Game
    players: tuple[PlayerSpec, ...]
    referees: tuple[PlayerSpec, ...]

    @classmethod
    def of_free_play(cls, game: Game) -> "_Needs":
        evolved = [engine(game, HEURISTIC)] if game.about.evolvable else []
        return cls(game, tuple(evolved), (player_spec(game, "learned"),))

    @classmethod
    def of_study(cls, protocol: FrozenProtocol, game: Game) -> "_Needs":
        if game not in protocol.design.games:  # it is only shown, in a check of understanding
            return cls(game, (), ())
        played = protocol.played
        players = [engine_for(game, protocol.adviser_of(one)) for one in played if one.assisted]
        if not all(one.trials for one in played):
            players.append(engine_for(game, protocol.opponent))
        referees = [engine_for(game, protocol.referee)]
        # The default referee finds the answers of trials, and the positions for practice.
        if any(one.trials or "practice" in one.aids for one in played):
            referees.append(player_spec(game, "learned"))
        return cls(game, tuple(players), tuple(referees))

    @property
    def learned(self) -> bool:
        return any(map(has_network, (*self.players, *self.referees)))

    @property
    def load(self) -> Load:
        return loading(self.game, self.learned, self.load_rest)

    def load_rest(self, game: Game) -> None:
        """What `warm_up` does not know of."""
        from tandem.engine._refereeing.assessing import foresight_kernel

        load(game)
        for spec in self.referees:
            if spec.kind == "learned":
                foresight_kernel(game, judged=has_network(spec))
        for spec in self.players:
            if spec.kind == ALPHA_BETA:
                new_player(spec, game, 0)
