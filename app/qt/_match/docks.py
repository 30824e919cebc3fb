"""The area in which a match's windows are docked."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from tandem.games._language import tr

_Feature = QDockWidget.DockWidgetFeature
_TOP = Qt.DockWidgetArea.TopDockWidgetArea


class DockArea(QMainWindow):
    def __init__(self, parent: QWidget, windows: Mapping[str, QWidget], movable: bool) -> None:
        """The first window is the board. There are no tabs, behind which it could be hidden."""
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(self.DockOption.AnimatedDocks | self.DockOption.AllowNestedDocks)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.docks: list[QDockWidget] = []
        self._retired: list[QDockWidget] = []
        for number, (title, panel) in enumerate(windows.items(), 1):
            dock = QDockWidget(title, self)
            dock.setObjectName(type(panel).__name__)
            features = _Feature.DockWidgetMovable | _Feature.DockWidgetFloatable
            dock.setFeatures(features if movable else _Feature.NoDockWidgetFeatures)
            dock.setWidget(panel)
            self.addDockWidget(_TOP, dock)
            shortcut = QShortcut(QKeySequence(f"Ctrl+{number}"), parent)
            shortcut.setWhatsThis(tr("Go to {0}").format(title) if title.strip() else "")
            shortcut.activated.connect(lambda panel=panel: _focus(panel))
            self.docks.append(dock)

    def arrange(self, widths: Sequence[int], room: int) -> None:
        """Side by side. The board gets the `room` that the `widths` of the others leave."""
        for dock in self.docks:
            dock.setFloating(False)
            self.addDockWidget(_TOP, dock)
        self.resizeDocks(self.docks, [room - sum(widths), *widths], Qt.Orientation.Horizontal)

    def restore(self, arrangement: QByteArray | None) -> bool:
        """False if there is none to use. One that was saved by an older release may have tabs."""
        if not (arrangement and self.restoreState(arrangement)):
            return False
        self.show_docks()  # a floating one may have been hidden when the arrangement was saved
        return not any(self.tabifiedDockWidgets(dock) for dock in self.docks)

    def retire(self, panel: QWidget) -> None:
        self._retired = [dock for dock in self.docks if dock.widget() is panel]
        self.show_docks()
        if layout := self.layout():
            layout.activate()  # at once, so that what takes its place does not widen the window

    def show_docks(self) -> None:
        for dock in self.docks:
            dock.setVisible(dock not in self._retired)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_docks()

    def hideEvent(self, event: QHideEvent) -> None:
        """A floating window would stay on top of the screen that opens over this one."""
        for dock in self.docks:
            if dock.isFloating() and not event.spontaneous():
                dock.hide()


def _focus(panel: QWidget) -> None:
    panel.activateWindow()
    panel.setFocus(Qt.FocusReason.ShortcutFocusReason)
