import pytest
from PySide6.QtWidgets import QComboBox, QMessageBox

from tandem.app.qt._learning.review import ReviewScreen
from tandem.engine._mcts import ready
from tandem.studies._batch.train.results import figures as true_figures
from tandem.studies._batch.train.stages import compile_for
from tandem.studies._protocol.reading import load
from tests.app.qt.hands import (
    all_text,
    answer,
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
    until(qtbot, lambda: "it is for 1 player" in start.sheets.trouble.message.text())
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
    assert screen.actions_panel.history.topLevelItem(0).text(2) == "b1 to b2"
    games = open_window().start_screen.games
    until(qtbot, lambda: games.item(games.count() - 1).text() == "Hexapawn")


def test_a_shipped_sheet_loads_when_it_is_chosen_and_is_advised_in_words(qtbot, open_window):
    ready("dots-and-boxes")
    window = open_window()
    click_item((start := window.start_screen).games, "Dots and Boxes")
    assert not start.start.isEnabled()
    click_when_ready(qtbot, start.start)
    advice = turn(qtbot, screen := window.match_screen).advice.analysis.best
    assert "(" not in screen.cooperation.headline.text()
    click_item(screen.cooperation.table, "1,1 to 2,1")
    assert screen.actions_panel.play.text() == "Play 1,1 to 2,1"
    click_board(screen, advice)
    assert turn(qtbot, screen, after=2).position.moves[0] == advice


def test_loading_can_be_cancelled(qtbot, open_window, tmp_path):
    digits = " ".join(f"(d {n})" for n in range(31))
    rule = "(<= (init (x ?a ?b ?c ?e)) (d ?a) (d ?b) (d ?c) (d ?e))"
    (tmp_path / "slow.kif").write_text(f"{HEXAPAWN.read_text()} {digits} {rule}")
    sheets = open_window().start_screen.sheets
    sheets.load(tmp_path / "slow.kif")
    until(qtbot, lambda: "ground rules so far" in sheets.notice.message.text())
    click(sheets.cancel)
    until(qtbot, lambda: not sheets._loading.busy)
    assert (sheets.notice.isVisible(), sheets.trouble.isVisible()) == (False, False)


@pytest.mark.parametrize("verdict", ["better", "inconclusive"])
def test_a_trained_network_advises_only_if_it_is_better(qtbot, open_window, monkeypatch, verdict):
    def figures(training):
        return true_figures(training) | {"verdict": verdict}

    monkeypatch.setattr("tandem.app.qt._main.sheets._MINUTES", 0.01)
    monkeypatch.setattr("tandem.app.qt._main.sheets._PAIRS", 1)
    monkeypatch.setattr("tandem.studies._batch.train.command.figures", figures)
    compile_for(game := ready(HEXAPAWN))
    start = (window := open_window()).start_screen
    start.sheets.load(HEXAPAWN)
    click_when_ready(qtbot, start.sheets.train)
    answer(window, "Train")
    until(qtbot, lambda: "against playouts" in start.sheets.notice.message.text())
    adviser = start.setup_for(game, "first").adviser.engine
    assert bool(adviser.parameters.get("weights")) == (verdict == "better")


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
