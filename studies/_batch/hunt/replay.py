"""Showing a finding again, and asking the target whether it still fails."""

import contextlib
from collections.abc import Sequence
from typing import TypedDict

from tandem.games._core.picture import picture
from tandem.games._core.state import Game, Result, Side, load, other
from tandem.studies._batch.hunt.faults import Fault
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._batch.hunt.parameters import HuntParameters, checked_parameters, parameters_for
from tandem.studies._batch.hunt.spec import HuntRequest
from tandem.studies._batch.hunt.targets import open_target
from tandem.studies._common.errors import HuntError
from tandem.studies._common.unicode import printable
from tandem.studies._match.loop import Position
from tandem.studies._match.notation import read_moves

_ASKINGS = 30  # with different seeds, since the target may play at random


class ReplayStep(TypedDict):
    move: str | None  # None at the start, like `side`
    side: Side | None
    board: list[str]
    result: Result | None


def boards(game: Game, text: str, at: int | None, asking: bool) -> list[ReplayStep]:
    """The start, and then each move with the board after it."""
    position = read_moves(game := load(game), text)
    plies, last = position.plies, len(position.plies) + (position.state.result is None)
    if (at or 0) > last or (asking and not at):
        raise HuntError(f"--at must name a move of this game, from 1 to {last}")
    steps = [(None, None, game.start()), *((p.move, p.side, p.before.play(p.move)) for p in plies)]
    return [
        {
            "move": move,
            "side": side,
            "board": picture(state),
            "result": state.result,
        }
        for move, side, state in steps
    ]


def still_fails(request: HuntRequest, moves: Sequence[str], at: int) -> tuple[bool, str]:
    """As `ask_again`, for the target that a command line names."""
    parameters = parameters_for(request)[0]
    if not request.features:
        return ask_again(parameters, moves, at)
    parameters = checked_parameters(parameters)
    end, seats = Position.after(parameters.game, moves), parameters.seats
    if not end.plies[at - 1 :]:
        raise HuntError(f"with --feature, --at must name a move that was made, up to {len(moves)}")
    seat = other(end.plies[at - 1].side) if seats[1:] else seats[0]
    finding = next(Oracle(parameters).findings(end, seat), None)
    if not finding:
        return False, f"these moves keep {' and '.join(parameters.features)}"
    fails, answer = ask_again(parameters, moves, at, other(seat))
    return fails, printable(f"{finding.feature}: {finding.cause}") if fails else answer


def ask_again(
    parameters: HuntParameters, moves: Sequence[str], at: int, side: Side | None = None
) -> tuple[bool, str]:
    """Whether the target still fails as in a finding, and what it does.

    The first try has the finding's seed. The target is asked at each of its turns up to the fault,
    so that its random numbers and its memory are as they were. Its `side` is by default the one
    that moves at the fault.
    """
    parameters = checked_parameters(parameters)
    game = parameters.game
    positions = [Position.after(game, moves[:number]) for number in range(at)]
    turns = [one for one in positions if one.state.to_move == (side or positions[-1].state.to_move)]
    answers: dict[int, set[str]] = {one.number: set() for one in turns}
    with contextlib.closing(open_target(parameters)) as target:
        for seed in (parameters.seed, *range(_ASKINGS)):
            target.begin(seed)
            for position in turns:
                try:
                    answers[position.number].add(target.choose(position).move)
                except Fault as fault:
                    what = ": ".join(filter(None, [fault.cause, fault.detail]))
                    return True, printable(f"at move {position.number}, {what}")
    for number, played in answers.items():
        if not played.intersection(moves[number - 1 : number]):
            return False, f"at move {number} it plays {' or '.join(sorted(played))}"
    return True, f"at move {at} it can play {moves[at - 1]}"
