"""One open database, with its referee: where a front begins and resumes matches."""

from collections.abc import Callable
from pathlib import Path

from tandem.studies._common.errors import StoreError
from tandem.studies._common.folders import default_path
from tandem.studies._match.setup import Branch, MatchSetup
from tandem.studies._play.history import MatchHistory
from tandem.studies._play.live import LiveMatch
from tandem.studies._play.referee import Referee
from tandem.studies._play.snapshot import Snapshot
from tandem.studies._store.aids import AidLog
from tandem.studies._store.database import Access, Store
from tandem.studies._store.matches import MatchLog, StoredMatch, unfinished_matches

Listener = Callable[[Snapshot], None]

_PACE_SECONDS = 0.45
_CLOSING_PATIENCE_SECONDS = 10.0


class MatchService:
    def __init__(self, path: Path | None = None, access: Access = "create") -> None:
        """A store in memory is for a simulated participant, who needs no pauses or referee."""
        self.store = Store(path or default_path("play.db"), access)
        self._matches: list[LiveMatch] = []
        self.history = MatchHistory(self.store, AidLog(self.store))
        self.path = self.store.path
        # Why grading is held up, or nothing. It never says what the referee thinks of a move.
        self.grading_trouble = ""
        self._referee = None if access == "memory" else Referee(self.store, self._note_trouble)
        self._pace = 0.0 if access == "memory" else _PACE_SECONDS

    def unfinished(self) -> list[StoredMatch]:
        """This may wait for a lock on the file."""
        return unfinished_matches(self.store)

    def begin(
        self, setup: MatchSetup, listener: Listener, branch: Branch | None = None
    ) -> LiveMatch:
        """`listener` is called on the match's thread."""
        return self.start(
            setup, lambda rules: MatchLog.begin(self.store, setup, rules, branch=branch), listener
        )

    def resume(self, match: StoredMatch, listener: Listener) -> LiveMatch:
        return self.start(
            match.setup, lambda rules: MatchLog.resume(self.store, match.id, rules), listener
        )

    def grade_more(self) -> None:
        """Tell the referee that moves have been stored."""
        if self._referee:
            self._referee.notify()

    def close(self) -> str | None:
        """Return why the last match's last step was left unsaved, if it was."""
        for match in self._matches:
            match.leave()
            match.join()
        if self._referee:
            self._referee.close(_CLOSING_PATIENCE_SECONDS)
        unsaved = self._matches[-1].abandoned if self._matches else None
        try:
            self.history.log.flush()
        except StoreError as error:
            unsaved = unsaved or str(error)
        self.store.close()
        return unsaved

    def start(
        self, setup: MatchSetup, open_log: Callable[[int], MatchLog], listener: Listener
    ) -> LiveMatch:
        """`open_log` gets the rules' version, on the match's thread."""
        match = LiveMatch(setup, open_log, self.grade_more, listener, self._pace)
        self._matches = [*(earlier for earlier in self._matches if earlier.running), match]
        return match

    def _note_trouble(self, message: str) -> None:
        self.grading_trouble = message
