"""A widget for each kind of value. Each writes to its table as it is edited."""

import contextlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._common.form_dialog import choose_player, choose_sheet
from tandem.app.qt._common.widgets import ask, button, label, row
from tandem.app.qt._experimenter.editor.positions import PositionsField
from tandem.games import UnknownGameError
from tandem.games._core import Game, find_game
from tandem.studies._common import FileError, Shape
from tandem.studies._match import read_player
from tandem.studies._sessions import Draft, DraftTable

MenuOptions = Sequence[tuple[str, Any]]  # what is shown, and what it stands for
# Runs its first argument off the window's thread, and gives the result to its second.
InBackground = Callable[[Callable[[], Any], Callable[[Any], None]], None]
_IN_A_ROW = 5
_MOST_MENUS = 20  # that a field builds before it is asked to: each takes some milliseconds
_SWITCHES_IN_A_ROW = 4


def field_for(
    shape: Shape,
    table: DraftTable,
    key: str,
    draft: Draft,
    in_background: InBackground,
    changed: Callable[[], None],
) -> QWidget:
    def put(value: Any) -> None:
        table[key] = value
        changed()

    value = table[key]
    options: MenuOptions = [(word, word) for word in shape.words]
    if "game" in shape.marks:
        names = [*shape.words, *map(str, draft.sheets), *draft.table["design"]["games"]]
        games = dict.fromkeys(find_game(name, draft.sheets) for name in names)
        options = [(game.about.title, game.name) for game in games]
    if "condition" in shape.marks:
        options = [(condition["name"], condition) for condition in draft.table["conditions"]]
    for among in shape.marks & {"advisers", "trials"}:
        names = [re.sub("[ -]", "_", one["name"].strip().lower()) for one in draft.table[among]]
        return Menu([("—", None), *((name, name) for name in names)], value, put)
    if "blank" in shape.marks and options:
        options = [("—", ""), *options]
    if "positions" in shape.marks:
        return PositionsField(table, draft, in_background, changed)
    if "player" in shape.marks:
        return SavedPlayerField(value, put, in_background)
    if shape.depth == 2:
        return BlocksField(value, options, changed)
    if shape.depth and "game" in shape.marks:
        return GamesField(value, options, changed, draft, in_background)
    if shape.depth and "condition" in shape.marks:
        return _matches(value, options, changed, len(value) > _MOST_MENUS)
    if shape.depth and options:
        return _switches(value, shape.words, put)
    if shape.depth:
        return _text(
            "\n".join(map(str, value)),
            lambda text: put(
                [_read(line, shape.leaf) for line in text.split("\n") if line.strip()]
            ),
        )
    if options:
        return Menu([("—", None), *options] if shape.optional else options, value, put)
    if shape.leaf is bool:
        switch = QCheckBox()
        switch.setChecked(value)
        switch.toggled.connect(put)
        return switch
    if "text" in shape.marks:
        return _text(value, put)
    return _line(value, shape.leaf, put)


def _matches(
    values: list[Any], options: MenuOptions, changed: Callable[[], None], folded: bool
) -> QWidget:
    if not folded:
        return MenuList(values, options, changed)

    def unfold() -> None:
        show.hide()
        layout.insertWidget(0, MenuList(values, options, changed), 1)

    holder = QWidget()
    show = button(holder.tr("Show the {0} matches").format(len(values)), unfold)
    layout = row(show, None)
    layout.setContentsMargins(0, 0, 0, 0)
    holder.setLayout(layout)
    return holder


def _read(text: str, kind: type) -> Any:
    if kind is str:
        return text
    with contextlib.suppress(ValueError):
        return kind(text)
    return text.strip() or None  # which the check then finds fault with, or leaves out


def _line(value: Any, kind: type, put: Callable[[Any], None]) -> QLineEdit:
    shown = "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
    line = QLineEdit(shown)
    line.setCursorPosition(0)
    if kind is not str:
        line.setFixedWidth(150)
    line.textEdited.connect(lambda text: put(_read(text, kind)))
    return line


def _text(value: str, put: Callable[[str], None]) -> QPlainTextEdit:
    box = QPlainTextEdit(value)
    box.setTabChangesFocus(True)
    lines = min(2 + value.count("\n") + len(value) // 150, 14) + 1
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 22)
    box.textChanged.connect(lambda: put(box.toPlainText()))
    return box


def _switches(value: list[str], words: Sequence[str], put: Callable[[Any], None]) -> QWidget:
    switches = {word: QCheckBox(word) for word in words}
    for word, switch in switches.items():
        switch.setChecked(word in value)
        switch.toggled.connect(lambda: put([w for w, box in switches.items() if box.isChecked()]))
    holder, layout = QWidget(), QGridLayout()
    layout.setHorizontalSpacing(18)
    for index, switch in enumerate(switches.values()):
        layout.addWidget(switch, *divmod(index, _SWITCHES_IN_A_ROW))
    layout.setColumnStretch(_SWITCHES_IN_A_ROW, 1)
    layout.setContentsMargins(0, 0, 0, 0)
    holder.setLayout(layout)
    return holder


class SavedPlayerField(QWidget):
    """The weights of a player that `tandem evolve` saved."""

    def __init__(
        self, weights: Sequence[float], put: Callable[[Any], None], in_background: InBackground
    ) -> None:
        super().__init__()
        self._put, self._in_background, self.status = put, in_background, label(wrap=True)
        self.status.setText(self.tr("{0} weights").format(len(weights)) if weights else "")
        self.choose = button(self.tr("Choose a file…"), lambda: choose_player(self, self._read))
        layout = row(self.choose, self.status)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def _read(self, path: Path) -> None:
        def read() -> list[float] | FileError:
            try:
                return list(read_player(path).weights)
            except FileError as error:
                return error

        def show(weights: list[float] | FileError) -> None:
            self.choose.setFocus()
            if isinstance(weights, FileError):
                self.status.setText(str(weights))
                return
            self.status.setText(self.tr("{0} weights, from {1}").format(len(weights), path.name))
            self._put(weights)

        self._in_background(read, show)


class Menu(QComboBox):
    def __init__(self, options: MenuOptions, value: Any, put: Callable[[Any], None]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaximumWidth(280)
        self.addItems([text for text, _ in options])
        places = (index for index, (_, option) in enumerate(options) if option == value)
        self.setCurrentIndex(next(places, -1))
        self.currentIndexChanged.connect(lambda index: put(options[index][1]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a value on the way


class _ListField(QWidget):
    """Shows the entries of a list, which gains and loses them at its end."""

    def __init__(
        self, values: list[Any], options: MenuOptions, changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._values, self._options, self._changed = values, options, changed
        self._shown: list[QWidget] = []

    def _widget(self, index: int) -> QWidget:
        raise NotImplementedError

    def _fresh(self) -> Any:
        raise NotImplementedError

    def _arrange(self) -> None:
        raise NotImplementedError

    def _sync(self) -> None:
        while len(self._shown) > len(self._values):
            self._shown[-1].hide()
            self._shown.pop().deleteLater()
        self._shown += map(self._widget, range(len(self._shown), len(self._values)))
        self._arrange()

    def _grow(self) -> None:
        if self._options:
            self._values.append(self._fresh())
            self._sync()
            self._changed()

    def _shrink(self) -> None:
        del self._values[-1:]
        self._sync()
        self._changed()


class MenuList(_ListField):
    """A menu for each entry."""

    def __init__(
        self, values: list[Any], options: MenuOptions, changed: Callable[[], None]
    ) -> None:
        super().__init__(values, options, changed)
        self.more = button("+", self._grow, role="small", tip=self.tr("Add one"))
        self.fewer = button(
            "\N{MINUS SIGN}", self._shrink, role="small", tip=self.tr("Remove the last")
        )
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._row = row(self._grid, self.more, self.fewer, None, spacing=4)
        self._row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._row)
        self._sync()

    def _widget(self, index: int) -> QWidget:
        def put(value: Any) -> None:
            self._values[index] = value
            self._changed()

        return Menu(self._options, self._values[index], put)

    def _fresh(self) -> Any:
        return self._options[0][1]

    def _arrange(self) -> None:
        for index, menu in enumerate(self._shown):
            self._grid.addWidget(menu, *divmod(index, _IN_A_ROW))


class GamesField(MenuList):
    def __init__(
        self,
        values: list[Any],
        options: MenuOptions,
        changed: Callable[[], None],
        draft: Draft,
        in_background: InBackground,
    ) -> None:
        super().__init__(values, options, changed)
        self._draft, self._in_background = draft, in_background
        self.sheet = button(self.tr("Rule sheet…"), lambda: choose_sheet(self, self._add_sheet))
        self._row.insertWidget(3, self.sheet)

    def _add_sheet(self, path: Path) -> None:
        draft = self._draft

        def read() -> Game | UnknownGameError:
            try:
                return draft.add_sheet(path)
            except UnknownGameError as error:
                return error

        self._in_background(read, self._show_sheet)

    def _show_sheet(self, game: Game | UnknownGameError) -> None:
        self.sheet.setFocus()
        if isinstance(game, UnknownGameError):
            ask(self, self.tr("Rule sheet"), str(game), {})
            return
        self._options = [*self._options, (game.about.title, game.name)]
        self._values.append(game.name)
        self._sync()
        self._changed()


class BlocksField(_ListField):
    """A list of menus for each block."""

    def __init__(
        self, values: list[Any], options: MenuOptions, changed: Callable[[], None]
    ) -> None:
        super().__init__(values, options, changed)
        self.more = button(self.tr("Add a block's own list"), self._grow)
        self.fewer = button(self.tr("Remove the last list"), self._shrink)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addLayout(row(self.more, self.fewer, None))
        self._sync()

    def _widget(self, index: int) -> QWidget:
        holder = QWidget()
        folded = sum(map(len, self._values[: index + 1])) > _MOST_MENUS
        menus = _matches(self._values[index], self._options, self._changed, folded)
        layout = row(label(f"{index + 1}.", "hint"), menus)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        holder.setLayout(layout)
        return holder

    def _fresh(self) -> Any:
        return list(self._values[-1]) if self._values else [self._options[0][1]]

    def _arrange(self) -> None:
        for index, holder in enumerate(self._shown):
            self._layout.insertWidget(index, holder)
        self.fewer.setEnabled(len(self._values) > 1)
