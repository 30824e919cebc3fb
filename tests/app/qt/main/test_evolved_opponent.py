from tandem.app.cli._main import main
from tandem.engine._mcts import ready
from tandem.studies._protocol.reading import load
from tests.app.qt.hands import (
    all_text,
    choose_file,
    click,
    click_board,
    click_item,
    click_when_ready,
    turn,
    until,
)
from tests.protocols import write
from tests.reference import DATA

CHAMPION = DATA / "players/format-1-squares.toml"


def test_a_champion_is_chosen_on_the_start_screen_and_replies(qtbot, open_window, tmp_path):
    ready("reversi")
    main(["arena", "reversi", str(CHAMPION), "random", "--games", "2"])  # compiles its search
    window = open_window()
    start = window.start_screen
    assert not start.opponent.saved.isVisible()
    click_item(start.games, "Reversi")
    click(start.opponent.saved)
    choose_file(window, write(tmp_path))
    until(qtbot, lambda: "not a saved player" in window.trouble.message.text())
    assert start.opponent.value == "level1"

    click(start.opponent.saved)
    choose_file(window, CHAMPION)
    until(qtbot, start.depth_choice.isVisible)
    assert not window.trouble.isVisible()
    click(start.depth_choice.buttons[3])
    click(start.mode.buttons["unassisted"])
    click(start.start)
    screen = window.match_screen
    turn(qtbot, screen)
    click_board(screen, "e6")
    turn(qtbot, screen, after=2)
    assert any("at depth 3" in text for text in all_text(window))


def test_a_champion_is_chosen_in_the_editor(qtbot, open_studies, open_study, tmp_path):
    file = write(tmp_path, design={"games": ["reversi"]})
    window = open_studies(open_study(file))
    click_when_ready(qtbot, window.view.edit)
    until(qtbot, lambda: window.editor)
    editor = window.editor
    click_item(editor.sections, "Opponent")
    until(qtbot, editor.page.isVisible)
    editor.page.fields["engine"].setCurrentText("evolved")
    until(qtbot, lambda: not editor.save.isEnabled())
    assert not editor.page.fields["simulations"].isVisible()
    click(editor.page.fields["weights"].choose)
    choose_file(window, file)
    until(qtbot, lambda: "not a saved player" in editor.page.fields["weights"].status.text())
    click(editor.page.fields["weights"].choose)
    choose_file(window, CHAMPION)
    click_when_ready(qtbot, editor.save)
    until(qtbot, lambda: not window.editor)
    assert (load(file).opponent.engine, len(load(file).opponent.weights)) == ("evolved", 10)
