"""The board widget, driven as a person would drive it."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QAbstractAnimation, QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tandem.app.qt._boards import BoardView, LastMove
from tandem.games import load
from tandem.games._core.diagrams import diagram

GAMES = [
    "tictactoe",
    "nineboard",
    "connect4",
    "connect4-8x6",
    "reversi",
    "pentago",
    "inverted-pentago",
    "cephalopod",
    "cephalopod-steere",
    "tictacchess",
]
FOUR_ONES_ROUND_C3 = "c2 b3 d3 c4"
BLACK_MUST_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"
LEFT = Qt.MouseButton.LeftButton
Key = Qt.Key


class Table:
    """A board with a game behind it, which plays each chosen move at once."""

    def __init__(self, view, game, moves):
        self.view, self.state, self.turn = view, load(game).start(), ()
        self.chosen, self.selected = [], []
        view.show_position(diagram(self.state))
        for move in moves.split():
            self.play(move, animate=False)
        view.move_chosen.connect(self.chosen.append)
        view.move_chosen.connect(self.play)
        view.move_selected.connect(self.selected.append)

    def play(self, move, animate=True):
        last = LastMove(move, diagram(self.state).moves[move])
        self.turn = (*self.turn, last) if move[-1] in "+-" else (last,)
        self.state = self.state.play(move)
        self.view.show_position(diagram(self.state), self.turn, animate)

    def click(self, *points):
        for point in points:
            QTest.mouseClick(self.view, LEFT, pos=point)

    def press(self, *keys):
        for key in keys:
            QTest.keyClick(self.view, key)

    def picture(self):
        return self.view.grab().toImage()

    @property
    def animation(self):
        return self.view.findChild(QAbstractAnimation)

    @property
    def animating(self):
        return self.animation.state() == QAbstractAnimation.State.Running


@pytest.fixture
def sit(qtbot):
    def sit(game, moves=""):
        view = BoardView()
        qtbot.addWidget(view)
        view.resize(300, 280)
        view.show()
        return Table(view, game, moves)

    return sit


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_by_mouse(sit, game):
    table, chance, meant = sit(game), random.Random(1), []
    while table.state.result is None:
        meant.append(chance.choice(table.state.legal_moves()))
        for point in table.view.click_points(meant[-1]):
            assert table.view.rect().contains(point)
            table.click(point)
            table.animation.setCurrentTime(chance.choice([40, 130, 210, 1000]))
            table.picture()
        assert table.chosen == meant
    assert table.view.accessibleDescription().endswith("The game is over.")


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_by_keyboard(sit, game):
    table, chance = sit(game), random.Random(2)
    arrows = [Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down]
    for _ in range(600):
        table.press(*chance.choices(arrows, k=3))
        announced, played = table.view.accessibleDescription(), len(table.chosen)
        table.picture()
        table.press(chance.choice([Key.Key_Return, Key.Key_Enter, Key.Key_Space]))
        if len(table.chosen) > played:
            assert announced.endswith(f"Enter plays {table.chosen[-1]}.")
        if table.state.result:
            break
    assert table.state.result is not None


@pytest.mark.parametrize("game", GAMES)
def test_enter_plays_the_one_move_selected_elsewhere(sit, game):
    table = sit(game)
    move = table.state.legal_moves()[-1]
    plain = table.picture()
    table.view.set_selected([move])
    assert table.picture() != plain
    table.press(Key.Key_Return)
    assert (table.chosen, table.selected) == ([move], [])


@pytest.mark.parametrize("game", GAMES)
def test_a_board_that_is_not_interactive_hides_targets_and_ignores_input(sit, game):
    table = sit(game)
    with_targets = table.picture()
    table.view.set_interactive(False)
    assert table.picture() != with_targets
    table.click(*table.view.click_points(table.state.legal_moves()[0]))
    table.press(Key.Key_Right, Key.Key_Return, Key.Key_Return, Key.Key_1)
    assert (table.chosen, table.selected) == ([], [])


def test_clicks_off_the_legal_moves_do_nothing(sit):
    table = sit("nineboard")
    taken, closed, legal = (table.view.click_points(move)[0] for move in ("e5", "a1", "d4"))
    table.play("e5")
    table.click(taken, closed, QPoint(1, 1))
    QTest.mouseClick(table.view, Qt.MouseButton.RightButton, pos=legal)
    assert (table.chosen, table.selected) == ([], [])


def test_a_double_click_plays_one_move(sit):
    table = sit("connect4")
    QTest.mouseDClick(table.view.windowHandle(), LEFT, pos=table.view.click_points("4")[0])
    assert table.chosen == ["4"]


def test_a_key_tapped_twice_or_held_plays_one_move(sit):
    table = sit("tictactoe")
    table.press(Key.Key_Right, Key.Key_Return, Key.Key_Return)
    repeat = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, Qt.KeyboardModifier(0), "", True)
    QApplication.sendEvent(table.view, repeat)
    assert table.chosen == ["b2"]


def test_the_first_enter_only_shows_the_cursor(sit):
    table = sit("tictactoe")
    table.press(Key.Key_Return)
    assert (table.chosen, table.selected) == ([], ["b2"])


def test_arrows_select_and_hovering_only_previews(sit):
    table = sit("tictactoe")
    plain = table.picture()
    QTest.mouseMove(table.view.windowHandle(), table.view.click_points("c3")[0])
    assert table.picture() != plain
    table.press(Key.Key_Up, Key.Key_Up, Key.Key_Up, Key.Key_Left)
    assert table.selected == ["b2", "b1", "a1"]


def test_digits_drop_discs_into_open_columns(sit):
    table = sit("connect4", "1 1 1 1 1 1")
    table.press(Key.Key_1, Key.Key_8, Key.Key_7)
    QTest.keyClick(table.view, Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert table.chosen == ["7"]


def test_a_pass_is_played_by_its_button_or_by_enter(sit):
    by_mouse, by_key = sit("reversi", BLACK_MUST_PASS), sit("reversi", BLACK_MUST_PASS)
    by_mouse.picture()
    by_mouse.click(*by_mouse.view.click_points("pass"))
    by_key.press(Key.Key_Return)
    assert by_mouse.chosen == by_key.chosen == ["pass"]


def test_escape_takes_back_a_half_made_choice(sit):
    table = sit("tictacchess")
    piece, target = table.view.click_points("a4-c3")
    table.click(piece)
    table.press(Key.Key_Escape)
    table.click(target)
    assert table.chosen == []


def test_a_piece_can_be_dragged(sit):
    table = sit("tictacchess")
    piece, target = table.view.click_points("a4-c3")
    QTest.mousePress(table.view, LEFT, pos=piece)
    QTest.mouseRelease(table.view, LEFT, pos=target)
    assert table.chosen == ["a4-c3"]


def test_the_chooser_offers_every_capture(sit):
    moves = sit("cephalopod-steere", FOUR_ONES_ROUND_C3).state.legal_moves()
    captures = [move for move in moves if move.startswith("c3")]
    assert len(captures) == 11
    for move in captures:
        table = sit("cephalopod-steere", FOUR_ONES_ROUND_C3)
        cell, tile = table.view.click_points(move)
        table.click(cell)
        table.picture()
        assert table.chosen == []
        table.click(tile)
        assert table.chosen == [move]


def test_a_selection_echoed_by_another_window_leaves_the_chooser_open(sit):
    table = sit("cephalopod-steere", FOUR_ONES_ROUND_C3)
    table.view.move_selected.connect(lambda move: table.view.set_selected([move]))
    table.press(Key.Key_Return, Key.Key_Return, Key.Key_Right, Key.Key_Right, Key.Key_Return)
    assert len(set(table.selected)) == 3
    assert table.chosen == table.selected[-1:]


def test_a_selection_does_not_outlive_its_position(sit):
    table = sit("tictactoe")
    table.view.set_selected(["a1", "nonsense"])
    table.play("b2", animate=False)
    table.press(Key.Key_Return)
    assert table.chosen == []


@pytest.mark.parametrize(
    ("game", "moves"),
    [("pentago", "a1 nw+ f6 se- b2 ne+"), ("reversi", "d3 c3"), ("connect4", "4 4 5")],
)
def test_positions_in_quick_succession_end_on_the_last_and_then_rest(sit, qtbot, game, moves):
    table = sit(game)
    for move in moves.split():
        table.play(move)
    assert table.animating
    qtbot.waitUntil(lambda: not table.animating, timeout=60_000)
    still = sit(game, moves)
    for view in (table.view, still.view):
        view.set_interactive(False)
    assert table.picture() == still.picture()


def test_a_jump_to_another_position_or_game_is_not_animated(sit):
    table = sit("pentago", "a1 nw+")
    earlier = diagram(table.state), table.turn
    table.play("f6")
    table.view.show_position(*earlier)
    assert not table.animating
    table.view.show_position(diagram(load("reversi").start()))
    assert table.picture() == sit("reversi").picture()


def test_the_last_marble_is_marked_where_its_quadrant_carried_it(sit):
    def surroundings(table):
        table.view.set_interactive(False)
        return table.picture().copy(c1.x() - 19, c1.y() - 19, 38, 38)

    c1 = sit("pentago").view.click_points("c1")[0]
    carried, placed = sit("pentago", "a1 nw+"), sit("pentago", "c1")
    assert surroundings(carried) == surroundings(placed)


def test_an_unknown_style_is_still_playable(sit):
    table = sit("tictactoe")
    table.view.show_position(replace(diagram(table.state), style="unheard-of"))
    table.picture()
    table.click(*table.view.click_points("c1"))
    assert table.chosen == ["c1"]
