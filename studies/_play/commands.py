"""What a person asks of their match, on its way from the front's thread to the match's."""

import math
import queue
import threading
import time
from dataclasses import dataclass, field
from typing import Literal

from tandem.engine._mcts.steering import Action
from tandem.games._core.state import Side
from tandem.studies._match.loop import Resignation

_URGENT = ("play", "delegate", "resign", "leave")


class Left(Exception):
    """The person has closed the match. It stays in the store, to be resumed."""


@dataclass(frozen=True)
class Command:
    kind: (
        Action
        | Literal["start", "request", "simulate", "rate", "play", "delegate", "resign", "leave"]
    )
    ply: int = 0  # the move that the person was looking at, so that a late command is dropped
    interval: int = 0  # likewise
    moves: tuple[str, ...] = ()
    rating: tuple[str, int] | None = None  # its name and its value
    given_at: float = field(default_factory=time.perf_counter)

    def heed(self, side: Side) -> None:
        """Act on the two commands that hold on anybody's turn. `side` is the person's."""
        if self.kind == "leave":
            raise Left
        if self.kind == "resign":
            raise Resignation(side)


class Inbox:
    """The person's commands in order, and a flag that stops any search for the urgent ones."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Command] = queue.SimpleQueue()
        self._urgent = 0
        self._changed = threading.Condition()

    def put(self, command: Command) -> None:
        with self._changed:
            self._urgent += command.kind in _URGENT
            self._queue.put(command)
            self._changed.notify_all()

    def get(self, until: float = math.inf) -> Command | None:
        """None once `time.perf_counter` has reached `until`."""
        wait = None if until == math.inf else max(until - time.perf_counter(), 0)
        try:
            command = self._queue.get(timeout=wait)
        except queue.Empty:
            return None
        with self._changed:
            self._urgent -= command.kind in _URGENT
        return command

    def urgent(self, within: float = 0.0) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._urgent > 0, within)
