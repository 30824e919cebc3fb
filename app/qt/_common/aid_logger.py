"""Storing each use of a learning aid, without making the aid wait for the disk."""

from PySide6.QtCore import QObject, QTimer

from tandem.app.qt._common.tasks import TaskQueue
from tandem.studies._match import Aid
from tandem.studies._play import AidLog

_RETRY_MS = 2000


class AidLogger(QObject):
    def __init__(self, parent: QObject, log: AidLog | None) -> None:
        """Without a `log`, nothing is stored. A write that fails is quietly tried again."""
        super().__init__(parent)
        self._log, self._writes = log, TaskQueue(self)
        self._writes.failed.connect(lambda: QTimer.singleShot(_RETRY_MS, self, self._writes.retry))

    @property
    def busy(self) -> bool:
        return self._writes.busy

    def note(
        self, match_id: str | None, ply: int, aid: Aid, action: str, move: str | None = None
    ) -> None:
        if self._log and match_id:
            self._log.note(match_id, ply, aid, action, move)
            self._writes.run(self._log.flush)

    def close(self) -> None:
        """Wait for the last writes."""
        self._writes.close()
