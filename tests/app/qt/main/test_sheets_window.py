from PySide6.QtWidgets import QComboBox, QMessageBox

from tandem.app.qt._learning.review import ReviewScreen
from tandem.engine._mcts import ready
from tandem.studies._protocol.reading import load
from tests.app.qt.hands import (
    all_text,
    choose_file,
    click,
    click_board,
    click_item,
    click_when_ready,
    on_top,
    setup,
    turn,
    until,
)
from tests.protocols import write
from tests.reference import DATA, ROOT

HEXAPAWN, BRIDGES = (
    ROOT / "docs/examples/hexapawn.kif",
    DATA / "sheets/bridges.kif",
)


def test_a_sheet_is_opened_and_played_on_its_grid(qtbot, open_window, tmp_path):
    ready(HEXAPAWN)
    window = open_window()
    start = window.start_screen
    (tmp_path / "alone.kif").write_text("(role me)")
    click(start.sheet)
    choose_file(window, tmp_path / "alone.kif")
    until(qtbot, lambda: "it is for 1 player" in window.trouble.message.text())
    click(start.sheet)
    choose_file(window, HEXAPAWN)
    until(qtbot, lambda: start.games.currentItem().text() == "Hexapawn")
    click(start.mode.buttons["unassisted"])
    click(start.start)
    screen = window.match_screen
    turn(qtbot, screen)
    click_board(screen, "(move b 1 b 2)")
    turn(qtbot, screen, after=2)
    assert screen.snapshot.position.moves[0] == "(move b 1 b 2)"
    assert screen.board.view.facts.toPlainText().split() == ["turn", "white"]


def test_a_sheet_without_a_grid_is_played_from_the_list_and_reviewed(qtbot, open_window):
    window = open_window(setup(str(BRIDGES), adviser="classic:simulations=300"))
    screen, played = window.match_screen, 0
    turn(qtbot, screen)
    while not screen.snapshot.ending:
        played, move = screen.snapshot.position.number, screen.actions_panel.legal.item(0).text()
        click_item(screen.actions_panel.legal, move)
        click_when_ready(qtbot, screen.actions_panel.play)
        turn(qtbot, screen, after=played)
    facts = screen.board.view.facts
    assert (facts.size(), "owns" in facts.toPlainText()) == (screen.board.view.size(), True)
    window.navigator.review(screen.snapshot.match_id)
    assert len(on_top(qtbot, window, ReviewScreen).review.positions) > played


def test_a_sheet_is_added_in_the_editor(qtbot, open_studies, open_study, tmp_path):
    ready(HEXAPAWN)
    (tmp_path / "alone.kif").write_text("(role me")
    window = open_studies(open_study(file := write(tmp_path)))
    click_when_ready(qtbot, window.view.edit)
    until(qtbot, lambda: window.editor)
    click_item(window.editor.sections, "Design")
    until(qtbot, window.editor.page.isVisible)
    click(window.editor.page.fields["games"].sheet)
    choose_file(window, tmp_path / "alone.kif")
    until(qtbot, lambda: any("alone.kif" in text for text in all_text(window.editor.page)))
    window.findChild(QMessageBox).close()
    click(window.editor.page.fields["games"].sheet)
    choose_file(window, HEXAPAWN)
    click_when_ready(qtbot, window.editor.save)
    until(qtbot, lambda: not window.editor)
    assert load(file).design.games[1].name.startswith("hexapawn@")

    until(qtbot, lambda: not window.tasks.busy)
    click(window.view.edit)
    until(qtbot, lambda: window.editor)
    click_item(window.editor.sections, "Design")
    menus = window.editor.page.fields["games"].findChildren(QComboBox)
    assert [menu.currentText() for menu in menus] == ["Tic-Tac-Toe", "Hexapawn"]
