"""The harness, which plays one game against the target, and shrinks a failing one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tandem.engine._common.seeds import derive_seed
from tandem.engine._hunters.agents import HUNTER_SIMULATIONS
from tandem.engine._mcts.tactics import proofs
from tandem.games._core.state import Game, Side, State, other
from tandem.studies._batch.hunt.faults import Fault, Finding
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._batch.hunt.spec import NEVER_LOSES, SEEDS
from tandem.studies._batch.hunt.targets import Target
from tandem.studies._match.loop import Choice, Player, Position, Resignation, play_match

_REPLAYS, _SETBACKS = 150, 3  # that shrinking one finding may cost
_TRIES = 3  # for each attempt, in case the target plays at random


@dataclass(frozen=True)
class _HunterPlayer:
    choose_move: Callable[[State], str]

    def choose(self, position: Position) -> Choice:
        return Choice(self.choose_move(position.state))


@dataclass(frozen=True)
class Harness:
    game: Game
    target: Target
    oracle: Oracle

    def play(
        self, hunter: Callable[[State], str], seat: Side, seed: int
    ) -> tuple[Position, list[Finding]]:
        latest, fault = [Position(self.game.start())], None
        seed %= SEEDS
        self.target.begin(seed)
        players: dict[Side, Player] = {seat: _HunterPlayer(hunter), other(seat): self.target}
        try:
            play_match(latest[0], players, lambda position, _: latest.append(position))
        except Fault as raised:
            fault = raised
        return latest[-1], [
            replace(one, seed=seed) for one in self.oracle.findings(latest[-1], seat, fault)
        ]

    def shrink(self, finding: Finding) -> Finding:
        """Leave out the hunter's moves for as long as the target still fails for the same cause."""
        replays, setbacks, improved = 0, self.target.setbacks + _SETBACKS, True
        while improved:
            improved = False
            for script, seed in self._attempts(finding):
                replays += 1
                if replays > _REPLAYS or self.target.setbacks >= setbacks:
                    return finding
                _, replayed = self.play(_following(script, finding), finding.seat, seed)
                same = next((one for one in replayed if one.group == finding.group), finding)
                if len(same.moves) < len(finding.moves):
                    finding, improved = replace(same, games=finding.games), True
                    break
        return finding

    def _attempts(self, finding: Finding) -> Iterator[tuple[list[str], int]]:
        plies = Position.after(self.game, finding.moves).plies
        own = [ply.move for ply in plies if ply.side == finding.seat]
        for seed in range(_TRIES):
            size = len(own) // 2
            while size:
                for start in range(0, len(own), size):
                    yield own[:start] + own[start + size :], derive_seed(seed, "shorten", start)
                size //= 2
            yield own, derive_seed(seed, "shorten")


def _following(script: list[str], finding: Finding) -> Callable[[State], str]:
    """Plays the script's next legal move, or a forced win if a win is what is wanted."""
    left = list(script)

    def choose(state: State) -> str:
        if finding.feature == NEVER_LOSES:
            analysis = proofs(state, HUNTER_SIMULATIONS)
            if analysis.of(analysis.best).proven == "win":
                return analysis.best
        while left:
            if (move := left.pop(0)) in state.legal_moves():
                return move
        raise Resignation(finding.seat)

    return choose
