"""Compiling the games while somebody is still choosing one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QTimer

from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.games import Game
from tandem.studies._readiness import prepare_games

_SETTLE_MS = 700  # so that running down the list starts no compiler


class Preparation(QObject):
    """A game that fails here fails again as it is played, and the cause is shown then."""

    def __init__(self, parent: QObject, wanted: Callable[[], Sequence[Game]]) -> None:
        """`wanted` gives the likeliest game first, and none while there are engines at work."""
        super().__init__(parent)
        self._wanted, self._tasks = wanted, TaskQueue(self)
        self.done: set[Game] = set()
        self._begun: list[Game] = []
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._go_on)

    def reconsider(self) -> None:
        if not self._wanted():
            self._tasks.cancel_requests()
            self._begun = []
        self._settling.start()

    def _go_on(self) -> None:
        wanted = list(dict.fromkeys(self._wanted()))
        games = [game for game in wanted if game not in self.done]
        urgent = games[:1] == wanted[:1]
        if not games or (self._begun and (not urgent or self._begun[0] == games[0])):
            return
        self._begun = begun = games[:1] if urgent else games

        def work(cancelled: IsCancelled) -> None:
            prepare_games(begun, stop=cancelled)

        def finish(_: None) -> None:
            self.done.update(begun)
            self._begun = []
            self._go_on()

        self._tasks.request(self, "games", work, finish)

    def shut_down(self) -> None:
        self._settling.stop()
        self._tasks.close()
