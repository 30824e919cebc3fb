"""The input model and the layouts, with no widget."""

import random
from itertools import combinations

import pytest

from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import CaptureLayout, Spot
from tandem.app.qt._boards.styles import style_type
from tandem.games import load
from tandem.games._core.diagrams import diagram
from tandem.games._kernel.grid import Cell

PIECE, OTHER_PIECE, TARGET, OTHER_TARGET, PLAIN = (Spot(x, 0) for x in range(5))


@pytest.fixture
def choice():
    choice = MoveInput()
    choice.offer(
        {
            "near": (PIECE, TARGET),
            "far": (PIECE, OTHER_TARGET),
            "only": (OTHER_PIECE, TARGET),
            "plain": (PLAIN,),
        }
    )
    return choice


def click(choice, spot):
    return choice.click(spot.x, spot.y)


def reachable(choice):
    """Every move that Right and Enter lead to from the present half-made choice."""
    moves = set()
    for _ in choice.spots:
        choice.step(1, 0)
        if choice.current:
            moves.add(choice.current)
        else:
            choice.confirm()
            moves |= reachable(choice)
            choice.cancel()
    return moves


@pytest.mark.parametrize(
    "game", ["nineboard", "connect4", "reversi", "pentago", "cephalopod-steere", "tictacchess"]
)
def test_the_keyboard_reaches_every_legal_move(game):
    state, chance, choice = load(game).start(), random.Random(3), MoveInput()
    choice.reveal()
    while state.result is None:
        shown = diagram(state)
        choice.offer(style_type(shown.style)(shown.columns, shown.rows).layout.routes(shown.moves))
        assert reachable(choice) == set(state.legal_moves())
        state = state.play(chance.choice(state.legal_moves()))


def test_clicking_another_piece_switches_to_it(choice):
    click(choice, PIECE)
    assert choice.current is None
    click(choice, OTHER_PIECE)
    assert choice.current == "only"
    assert click(choice, TARGET) == "only"


@pytest.mark.parametrize("spot", [PIECE, PLAIN, Spot(9, 9)])
def test_a_click_that_dismisses_a_choice_plays_nothing(choice, spot):
    click(choice, PIECE)
    assert click(choice, spot) is None
    assert choice.taken == ()


def test_aiming_at_a_move_leaves_the_mouse_at_the_first_step(choice):
    choice.aim("far")
    assert (choice.current, choice.taken) == ("far", ())
    click(choice, PIECE)
    assert click(choice, TARGET) == "near"


def test_a_withdrawn_aim_is_not_played(choice):
    choice.aim("plain")
    choice.aim(None)
    assert choice.confirm() is None


@pytest.mark.parametrize("count", range(2, 12))
def test_a_chooser_stays_on_the_board_and_off_its_own_cell(count):
    layout = CaptureLayout(5, 5)
    for cell in layout.cells:
        routes = layout.routes({str(option): (cell, Cell(0, 0)) for option in range(count)})
        tiles = [tile for _, tile in routes.values()]
        for tile in tiles:
            for side in (-0.5, 0.5):
                assert layout.frame.contains(
                    tile.x + side * tile.width, tile.y + side * tile.height
                )
        for one, other in combinations([layout.cell(cell), *tiles], 2):
            apart = max(abs(one.x - other.x), abs(one.y - other.y))
            assert apart >= (one.width + other.width) / 2 - 1e-9
