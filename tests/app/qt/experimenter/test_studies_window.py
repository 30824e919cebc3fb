"""The experimenter's view and the protocol editor, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from tandem.app.qt._experimenter.editor.fields import Menu, MenuList
from tandem.studies._protocol.presets import PRESETS
from tandem.studies._protocol.reading import load
from tandem.studies._sessions.creating import create
from tandem.studies._sessions.study import Entrance
from tests.app.qt.hands import (
    all_text,
    answer,
    choose_file,
    click,
    click_item,
    click_when_ready,
    dialog,
    until,
)
from tests.databases import column, contents
from tests.designs import TOO_LARGE
from tests.protocols import LIVE, go_through, write


def settle(qtbot, window):
    until(qtbot, lambda: not window.tasks.busy)


def select(view, code):
    (item,) = view.table.findItems(code, Qt.MatchExactly, 2)
    QTest.mouseClick(
        view.table.viewport(), Qt.LeftButton, pos=view.table.visualItemRect(item).center()
    )


def retype(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)


def test_the_start_screen_leads_to_the_studies_and_back(qtbot, open_window):
    window = open_window()
    click(window.start_screen.studies)
    assert window.studies.isVisible()
    assert not window.isVisible()
    window.studies.close()
    assert window.isVisible()
    window.studies.shut_down()


def test_a_new_study_is_designed_in_the_editor(qtbot, open_studies, tmp_path):
    window = open_studies()
    click(window.new)
    click(dialog(window).yes)
    choose_file(window, tmp_path / "Mine")
    until(qtbot, lambda: window.editor)
    editor = window.editor
    retype(editor.page.fields["title"], "<i>R&D</i>")

    click_item(editor.sections, "Design")
    until(qtbot, editor.page.isVisible)
    click(editor.page.fields["games"].more)
    editor.page.fields["game_order"].setCurrentText("latin")
    retype(editor.page.fields["sittings"], "three")
    until(qtbot, lambda: not editor.save.isEnabled())
    assert "design.sittings: must be a whole number" in editor.problems.item(0).text()
    retype(editor.page.fields["sittings"], "2")

    click_item(editor.sections, "Conditions")
    retype(editor.page.form.fields["name"], "helped")
    click_item(editor.sections, "Groups")
    until(qtbot, editor.page.isVisible)
    chain = editor.page.form.fields["matches"].findChild(MenuList)
    assert [menu.currentText() for menu in chain.findChildren(Menu)] == ["helped", "alone"]
    click(chain.more)
    click_when_ready(qtbot, editor.save)

    until(qtbot, lambda: not window.editor and window.view.title.text() == "<i>R&D</i>")
    saved = load(tmp_path / "Mine.toml")
    assert [game.name for game in saved.design.games] == ["connect4", "nineboard"]
    assert saved.design.sittings == 2
    assert saved.groups[0].matches == (("helped", "alone", "helped"),)
    assert window.studies.currentItem().text() == "mine"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_editor_shows_every_page_of_a_preset_and_changes_nothing(
    qtbot, open_studies, open_study, tmp_path, preset
):
    file = tmp_path / "study.toml"
    create(file, preset)
    before = file.read_bytes()
    window = open_studies(open_study(file))
    click_when_ready(qtbot, window.view.edit)
    until(qtbot, lambda: window.editor)
    for index in range(window.editor.sections.count()):
        window.editor.sections.setCurrentRow(index)
    assert not window.editor.modified
    click_when_ready(qtbot, window.editor.save)
    until(qtbot, lambda: not window.editor)
    assert file.read_bytes() == before


def test_a_faulty_file_opens_in_the_editor_which_asks_before_discarding(
    qtbot, open_studies, tmp_path
):
    window = open_studies()
    click(window.open)
    choose_file(window, write(tmp_path, groups=[{"name": "all", "matches": ["nothing"]}]))
    until(qtbot, lambda: window.editor)
    editor = window.editor
    retype(editor.page.fields["title"], "Changed")
    click_item(editor.problems, editor.problems.item(0).text())
    assert editor.sections.currentItem().text() == "Groups"
    window.close()
    assert window.isVisible()
    answer(window, "Discard them")
    assert window.editor is None


def test_a_file_that_is_no_study_is_explained(qtbot, open_studies, tmp_path):
    (tmp_path / "notes.db").write_text("not a database " * 20)
    window = open_studies()
    click(window.open)
    choose_file(window, tmp_path / "notes.db")
    until(qtbot, lambda: "not a SQLite database" in window.trouble.message.text())
    assert window.open.isEnabled()


def test_a_drop_out_is_replaced_and_later_erased(qtbot, open_studies, open_study, tmp_path):
    study = open_study(write(tmp_path))
    go_through(study.admit(Entrance("live", code="<b>007")), ["rest"])
    window, db = open_studies(study), study.store.path
    assert {"<b>007", "1 of 2", "unfinished, at the rest"} <= set(all_text(window.view.table))
    select(window.view, "<b>007")
    click(window.view.replace)
    answer(window, "Replace")
    QTest.keyClicks(dialog(window).code, "<b>007")
    click(dialog(window).yes)
    assert "is in use" in dialog(window).complaint.text()
    retype(dialog(window).code, "008")
    click(dialog(window).yes)
    until(qtbot, lambda: window.session)
    window.session.quit()
    settle(qtbot, window)
    query = "SELECT old.code FROM participants new JOIN participants old ON new.replaces = old.id"
    assert column(db, query) == ["<b>007"]
    select(window.view, "<b>007")
    assert not window.view.replace.isEnabled()
    assert "dropped out" in all_text(window.view.table)
    click(window.view.withdraw)
    answer(window, "Erase their data")
    settle(qtbot, window)
    assert not any("007" in text for text in all_text(window.view.table))
    assert b"<b>007" not in db.read_bytes()


def test_a_computer_is_chosen_then_merged_into_and_backed_up(
    qtbot, open_studies, open_study, tmp_path
):
    file = write(tmp_path, lab={"computers": 2})
    other = open_study(file, "2.db", 2)
    code = other.admit(LIVE).participant.code
    study = open_study(file)
    window = open_studies(study)
    assert not window.view.live.isEnabled()
    QTest.keyClick(window.view.computer, Qt.Key_Down)
    until(qtbot, window.view.live.isEnabled)
    click(window.view.merge)
    choose_file(window, other.store.path)
    until(qtbot, lambda: code in all_text(window.view.table))
    click(window.view.back_up)
    choose_file(window, tmp_path / "copy")
    until(qtbot, lambda: "Backed up" in window.notice.message.text())
    assert contents(tmp_path / "copy.db") == contents(study.store.path) | {"local": set()}


def test_a_changed_protocol_keeps_live_participants_out(open_studies, open_study, tmp_path):
    study = open_study(write(tmp_path))
    study.admit(LIVE)
    write(tmp_path, seed=5)
    view = open_studies(study).view
    assert "changed since in seed" in view.obstacle.message.text()
    assert "changed since it was frozen" in view.facts.text()
    assert not view.live.isEnabled()
    assert view.resume.isEnabled()


def test_the_slot_follows_a_code_from_the_roster(qtbot, open_studies, open_study, tmp_path):
    (tmp_path / "r.csv").write_text("code\nP01\nP02\nP03\nP04\n")
    window = open_studies(open_study(write(tmp_path, lab={"roster": "r.csv"})))
    click_when_ready(qtbot, window.view.live)
    form = dialog(window)
    retype(form.code, "p03")
    assert (form.slot.value(), form.complaint.isVisible()) == (3, False)
    retype(form.code, "PO3")
    assert "would take the slot of P01" in form.complaint.text()
    form.reject()


def test_the_view_tells_of_the_rosters_columns_and_doubts(open_studies, open_study, tmp_path):
    (tmp_path / "r.csv").write_text("Code,Name\n001,x\n1,y\n")
    view = open_studies(open_study(write(tmp_path, lab={"roster": "r.csv"}))).view
    assert "codes from 'Code'" in view.facts.text()
    assert "Ignored columns: 'Name'" in view.facts.text()
    assert "'001' on line 2 and '1' on line 3" in view.notes.message.text()


def test_a_long_roster_fills_the_table_in_steps(qtbot, open_studies, open_study, tmp_path):
    (tmp_path / "r.csv").write_text("\n".join(["code", *(f"P{n}" for n in range(1, 1001))]))
    study = open_study(write(tmp_path, lab={"roster": "r.csv"}))
    study.admit(Entrance("live", code="P900"))
    table = open_studies(study).view.table
    table.show_places(table.places, 1)
    assert table.topLevelItemCount() < 500
    until(qtbot, lambda: table.topLevelItemCount() == 1000)
    assert table.chosen.person.code == "P900"


def test_a_design_too_large_says_so_and_unfolds_its_matches_on_request(
    qtbot, open_studies, open_study, tmp_path
):
    window = open_studies(open_study(write(tmp_path, **TOO_LARGE)))
    assert "cannot be completed" in window.view.facts.text()
    assert "at most 10,000 slots" in window.view.notes.message.text()
    click_when_ready(qtbot, window.view.edit)
    until(qtbot, lambda: window.editor)
    assert "cannot be completed" in window.editor.verdict.text()
    click_item(window.editor.sections, "Groups")
    matches = window.editor.page.form.fields["matches"]
    until(qtbot, matches.isVisible)
    assert not matches.findChildren(Menu)
    click(next(one for one in matches.findChildren(QPushButton) if "30 matches" in one.text()))
    assert len(matches.findChildren(Menu)) == 30
