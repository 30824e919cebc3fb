"""What all the parts of a person's turn share: its clock, the store, the front and the commands."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from tandem.games._core.state import Side
from tandem.studies._match.support import Prompt
from tandem.studies._play.commands import Command, Inbox
from tandem.studies._store.matches import MatchLog

_STALL_SECONDS = 1.0


class Publish(Protocol):
    def __call__(self, **changes: Any) -> None:
        """Send the front a snapshot with these changes."""


@dataclass(frozen=True)
class MatchChannels:
    log: MatchLog
    inbox: Inbox
    save: Callable[[Callable[[], None]], None]  # makes a write, and returns once it has worked
    publish: Publish


class TimeIsUp(Exception):
    pass


class LiveTurn:
    """Its clock leaves out ratings and waits for the store.

    Only assisted turns write as they go, so counting that would bias a comparison of the modes.
    """

    def __init__(self, channels: MatchChannels, ply: int, side: Side) -> None:
        self.log, self.ply, self._side, self._channels = channels.log, ply, side, channels
        self._began, self._limit = time.perf_counter(), math.inf
        self._pauses: list[tuple[float, float]] = []
        self._staged: dict[str, Any] = {}

    def start(self, limit: float | None) -> None:
        self._began, self._limit, self._pauses = time.perf_counter(), limit or math.inf, []
        self.log.note(self.ply, "turn")

    def seconds(self, moment: float) -> float:
        paused = sum(min(end, moment) - start for start, end in self._pauses if start < moment)
        return moment - self._began - paused

    @property
    def _deadline(self) -> float:
        return self._began + self._limit + sum(end - start for start, end in self._pauses)

    def stage(self, **changes: Any) -> None:
        """They appear together with whatever is shown next."""
        self._staged |= changes

    def show(self, **changes: Any) -> None:
        deadline = None if self._deadline == math.inf else self._deadline
        staged, self._staged = self._staged, {}
        self._channels.publish(**staged | {"persons_turn": True, "deadline": deadline} | changes)

    def keep(self, write: Callable[[], None]) -> None:
        """Like `save`, for what the person already sees, so only a stall stops the clock."""
        began = time.perf_counter()
        self._channels.save(write)
        if (ended := time.perf_counter()) - began > _STALL_SECONDS:
            self._pauses.append((began, ended))

    def save(self, write: Callable[[], None]) -> None:
        began = time.perf_counter()
        self._channels.save(write)
        self._pauses.append((began, time.perf_counter()))

    def pressed(self, within: float = 0.0) -> bool:
        """Whether the person has acted or their time is up, so that nothing should wait."""
        left = self._deadline - time.perf_counter()
        return left <= 0 or self._channels.inbox.urgent(min(within, left))

    def wait(self, *kinds: str, seconds: float = math.inf) -> Command | None:
        """The next command about this move, of these kinds if any are named, within `seconds`."""
        return self._next(kinds, time.perf_counter() + seconds, self._deadline)

    def _next(self, kinds: tuple[str, ...], until: float, deadline: float) -> Command | None:
        while command := self._channels.inbox.get(min(until, deadline)):
            command.heed(self._side)
            if command.given_at > deadline:
                break
            if command.ply == self.ply and (command.kind in kinds or not kinds):
                return command
        if command or math.inf > deadline <= until:
            raise TimeIsUp
        return None

    def rate(self, prompts: list[Prompt]) -> None:
        """Ask for each rating that was not given before a crash."""
        for prompt in prompts:
            if (self.ply, prompt.name) not in self.log.match.rated:
                began = time.perf_counter()
                self._rate(prompt, began)
                self._pauses.append((began, time.perf_counter()))

    def _rate(self, prompt: Prompt, began: float) -> None:
        command = None
        self.show(persons_turn=False, prompt=prompt, prompt_ply=self.ply, deadline=None)
        while not (command and command.rating and command.rating[0] == prompt.name):
            command = self._next(("rate",), math.inf, math.inf)
        value, seconds = command.rating[1], command.given_at - began
        self.log.note(self.ply, "rating", f"{prompt.name}={value}", command.given_at)
        self._channels.save(lambda: self.log.rating(self.ply, prompt.name, value, seconds))
        self.stage(prompt=None)
