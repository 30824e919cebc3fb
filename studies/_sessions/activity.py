"""What a session is doing, kept in memory so that it can be told while the database is stuck."""

import contextlib
import time
from collections.abc import Iterator

from tandem.studies._common.errors import StoreError
from tandem.studies._play.snapshot import Snapshot
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.script import Step

_ENDINGS = {"thanks": "finished", "farewell": "finished this sitting"}


class Activity:
    """Any thread may read it. It never names a condition, so that the desk can stay blind."""

    def __init__(self, person: Participant) -> None:
        self.person = person
        self.progress = 0.0  # through this sitting, from 0 to 1
        self.left = self.withdrawn = self.erased = False
        self._step, self._since = person.step, time.monotonic()
        self._snapshot: Snapshot | None = None
        self._failure = ""

    def reach(self, step: Step, progress: float) -> None:
        if step.key != self._step.key:
            self._snapshot, self._since = None, time.monotonic()
        self._step, self.progress = step, progress

    def see(self, step: Step, snapshot: Snapshot) -> None:
        if step.key == self._step.key:
            self._snapshot = snapshot

    @contextlib.contextmanager
    def attempt(self, what: str = "the last step") -> Iterator[None]:
        """A failure is trouble until something works again."""
        try:
            yield
        except StoreError as error:
            self._failure = f"{what} is not saved: {error}"
            raise
        except Exception as error:
            self._failure = f"the session cannot go on: {error}"
            raise
        self._failure = ""

    @property
    def seconds(self) -> float:
        """On this step."""
        return time.monotonic() - self._since

    @property
    def trouble(self) -> str:
        match = None if self.withdrawn else self._snapshot
        if match and match.unsaved:
            return f"the last step is not saved: {match.unsaved}"
        if match and match.failure:
            return f"the match is paused: {match.failure}"
        return self._failure

    @property
    def place(self) -> str:
        step, match = self._step, self._snapshot
        if self.withdrawn:
            return "withdrew"
        if step.kind in _ENDINGS:
            return _ENDINGS[step.kind]
        parts = [step.block.game.name] if step.block else []
        if step.match:
            parts.append(f"{'training' if step.match.training else 'match'} {step.match.number}")
        if step.trial:
            kind = "practice" if step.trial.practice else "trial"
            parts.append(f"{kind} {step.trial.number} of {len(step.trial.run)}")
        elif step.kind != "match":
            parts.append(step.questionnaire.name if step.questionnaire else step.kind)
        elif match and match.position:
            parts.append("over" if match.over else f"move {match.position.number}")
        return ", ".join(parts)
