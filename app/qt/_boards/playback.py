"""Animating positions one after another, however quickly they arrive."""

from collections import deque

from PySide6.QtCore import QAbstractAnimation, QObject, Signal

from tandem.app.qt._boards.scene import Scene

_ALONE_MS = 230
_QUEUED_MS = 170
_LONGEST_QUEUE = 3  # a person's move, and a reply in two parts


class Playback(QAbstractAnimation):
    """The scene on show. It trails the newest one only while an animation runs."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.progress = 1.0  # from `scene.before` at 0 to `scene.diagram` at 1
        self._waiting: deque[Scene] = deque()
        self._duration = _ALONE_MS
        self.finished.connect(self._advance)

    @property
    def newest(self) -> Scene | None:
        return self._waiting[-1] if self._waiting else self.scene

    @property
    def running(self) -> bool:
        return self.state() == QAbstractAnimation.State.Running

    def play(self, scene: Scene) -> None:
        if len(self._waiting) + 1 >= _LONGEST_QUEUE:
            self.skip()
        self._waiting.append(scene)
        if not self.running:
            self._begin(_ALONE_MS)

    def amend(self, scene: Scene) -> None:
        """Replace the newest scene, and let any animation run on."""
        if self._waiting:
            self._waiting[-1] = scene
        else:
            self.scene = scene
        self.changed.emit()

    def jump(self, scene: Scene | None) -> None:
        self._waiting.clear()
        self.stop()
        self.scene, self.progress = scene, 1.0
        self.changed.emit()

    def skip(self) -> None:
        if self.running:
            self.jump(self.newest)

    def catch_up(self) -> None:
        """Animate only the newest scene."""
        if self._waiting:
            newest = self._waiting[-1]
            self.jump(None)
            self.play(newest)

    def duration(self) -> int:
        return self._duration

    def updateCurrentTime(self, currentTime: int) -> None:
        self.progress = currentTime / self._duration
        self.changed.emit()

    def _advance(self) -> None:
        if self._waiting:
            self._begin(_QUEUED_MS)

    def _begin(self, duration: int) -> None:
        self.scene, self._duration = self._waiting.popleft(), duration
        self.start()
