"""The stored batch runs: a list, and each one's tables and plots."""

import json
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QListWidget

from tandem.app.qt._common.form_dialog import choose_files
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, card, label, row
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._reports.pages import DocumentView
from tandem.games._core import Game
from tandem.studies._batch import Batch, list_batches, read_batch
from tandem.studies._reporting import Document


class BatchScreen(Screen):
    game_chosen = Signal(object, list, int)  # a game, its moves, and the index of one

    def __init__(self, tasks: TaskQueue, drawing: TaskQueue) -> None:
        super().__init__(QApplication.translate("BatchScreen", "Batch runs"), "")
        self._tasks, self._batches = tasks, list[Batch]()
        self._path: Path | None = None
        self.tools.addWidget(button(self.tr("Refresh"), lambda: self._list(self._path), keys="F5"))
        self.tools.addWidget(button(self.tr("Open…"), self._ask_which, keys="Ctrl+O"))
        self.runs, self.title, self.pages = (
            QListWidget(),
            label(role="subtitle", wrap=True),
            DocumentView(drawing),
        )
        self.runs.setAccessibleName(self.tr("Runs"))
        self.runs.setSpacing(3)
        self.runs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.runs.currentRowChanged.connect(self._read)
        self.pages.match_chosen.connect(self._replay)
        left, layout = card()
        layout.setContentsMargins(10, 10, 10, 10)
        layout.addWidget(self.runs)
        right, layout = card()
        layout.addWidget(self.title)
        layout.addWidget(self.pages, 1)
        columns = row(left, right, spacing=10)
        columns.setStretch(0, 1)
        columns.setStretch(1, 2)
        self.body.addLayout(columns, 1)
        self.setFocusProxy(self.runs)
        self._list(None)

    def _ask_which(self) -> None:
        pattern = self.tr("Databases (*.db)")
        choose_files(self, self.tr("Open"), pattern, "one", lambda paths: self._list(paths[0]))

    def _list(self, path: Path | None) -> None:
        def show(batches: list[Batch]) -> None:
            self.runs.clear()
            self._path, self._batches = path, batches
            self.hint.setText(path.name if path else "")
            self.title.setText(self.tr("The runs of batch commands appear here."))
            self.pages.show_document(None)
            for batch in batches:
                text = self.tr("{0}: {1}\n{2:%Y-%m-%d %H:%M}  ·  {3:,} stored")
                self.runs.addItem(
                    text.format(batch.kind, batch.about, batch.started.astimezone(), batch.tasks)
                )
            self.runs.setCurrentRow(0)

        self._tasks.request(self, "batches", lambda _stop: list_batches(path), show)

    def _read(self, index: int) -> None:
        def show(document: Document) -> None:
            self.title.setText(f"{document.title}: {document.subtitle}")
            self.pages.show_document(document)

        if 0 <= index < len(self._batches):
            path, batch = self._path, self._batches[index]
            self._tasks.request(self, "batch", lambda _stop: read_batch(path, batch), show)

    def _replay(self, link: str) -> None:
        game, moves, fault_at = json.loads(link)
        sheets = self._batches[self.runs.currentRow()].sheets
        self.game_chosen.emit(
            next((s for s in sheets if s.name == game), Game(game)), moves, fault_at - 1
        )
