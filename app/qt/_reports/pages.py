"""A report in the window, one section at a time."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTabBar, QVBoxLayout, QWidget

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import Banner, label, scrolling
from tandem.app.qt._reports.plots import PlotView
from tandem.app.qt._reports.tables import TableView
from tandem.studies._reporting import Document, Paragraph, Table


class DocumentView(QWidget):
    match_chosen = Signal(str, str)  # its id, and whose it is

    def __init__(self, drawing: TaskQueue) -> None:
        super().__init__()
        self._drawing = drawing
        self._document: Document | None = None
        self.warnings, self.sections = Banner("caution"), QTabBar()
        self.sections.setAccessibleName(self.tr("Sections"))
        self.sections.setExpanding(False)
        self.sections.setDrawBase(False)
        self.sections.currentChanged.connect(self._show_section)
        self._area = scrolling(QWidget())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.warnings)
        layout.addWidget(self.sections)
        layout.addWidget(self._area, 1)

    def show_document(self, document: Document | None) -> None:
        self._document = document
        stamp = [f"{document.stamp}."] if document and document.stamp else []
        self.warnings.say(" ".join([*stamp, *(document.warnings if document else ())]))
        titles = [section.title for section in document.sections] if document else []
        if titles and titles != [self.sections.tabText(n) for n in range(self.sections.count())]:
            with QSignalBlocker(self.sections):
                while self.sections.count():
                    self.sections.removeTab(0)
                for title in titles:
                    self.sections.addTab(title)
        self._show_section()

    def _show_section(self) -> None:
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 8, 12, 0)
        layout.setSpacing(8)
        document = self._document
        for block in document.sections[self.sections.currentIndex()].blocks if document else ():
            if isinstance(block, Paragraph):
                layout.addWidget(label(block.text, wrap=True))
                continue
            layout.addSpacing(8)
            layout.addWidget(label(block.title, "subtitle", wrap=True))
            if isinstance(block, Table):
                layout.addWidget(table := TableView(block))
                table.match_chosen.connect(self.match_chosen)
                replays = block.grid and any(c.match_id for row in block.cells for c in row)
                note = self.tr("Click a match to replay it.") if replays else block.note
                note *= bool(block.rows)
            else:
                layout.addWidget(PlotView(block, self._drawing))
                note = block.note
            if note:
                layout.addWidget(label(note, "hint", wrap=True))
        layout.addStretch()
        self._area.setWidget(page)
        page.setAutoFillBackground(False)
