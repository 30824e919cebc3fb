"""Storing a participant's way through a session as it happens."""

import contextlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from sqlite_utils import Database

from tandem.studies._common.errors import ResumeError
from tandem.studies._match.setup import Branch, MatchSetup
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.script import Step
from tandem.studies._store.database import PROGRAM_VERSION, Store, now
from tandem.studies._store.events import EventLog
from tandem.studies._store.matches import MatchLog, StoredMatch, read_match
from tandem.studies._store.supports import support_row

_LAST_SEEN = """
SELECT max(at) FROM (
    SELECT coalesce(ended_at, started_at) AS at FROM visits WHERE participant_id = :id
    UNION ALL SELECT finished_at FROM steps WHERE participant_id = :id
    UNION ALL SELECT answered_at FROM answers WHERE participant_id = :id
    UNION ALL SELECT played_at FROM study_matches JOIN moves USING (match_id)
              WHERE participant_id = :id
)
"""
_ANSWER = """
INSERT INTO answers VALUES (:id, :step, :questionnaire, :question, :answer, 1, :at)
ON CONFLICT (participant_id, step, question) DO UPDATE
SET answer = :answer, revision = revision + 1, answered_at = :at WHERE answer IS NOT :answer
"""


class VisitLog:
    """Writes one visit: from when a session is begun or resumed until it is left.

    Each method is one transaction. Only a participant's latest visit may write.
    """

    def __init__(self, store: Store, db: Database, person: Participant, computer: int | None):
        """Begins the visit, in the caller's transaction. A new sitting starts past its farewell."""
        self._store, self._id = store, person.id
        earlier = list(db.table("visits").rows_where("participant_id = ?", [person.id], "visit"))
        self._visit, began = len(earlier) + 1, now()
        self.events = EventLog(store, person.id, self._visit)
        seen = db.execute(_LAST_SEEN, {"id": person.id}).fetchone()[0]
        new_sitting = person.step.kind == "farewell"
        if not earlier:
            cause = "start"
        else:
            cause = "sitting" if new_sitting else "pause" if earlier[-1]["ended_at"] else "crash"
        gap = None  # also if the clock has been put back, since the true gap is then unknown
        if seen and seen <= began:
            gap = (datetime.fromisoformat(began) - datetime.fromisoformat(seen)).total_seconds()
        step = person.steps[person.steps.index(person.step) + new_sitting]
        db.table("visits").insert(
            {
                "participant_id": person.id,
                "visit": self._visit,
                "from_step": step.key,
                "cause": cause,
                "gap_seconds": gap,
                "computer": computer,
                "program_version": PROGRAM_VERSION,
                "started_at": began,
            }
        )
        if new_sitting:
            self._finish(db, person.step, False, None)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Database]:
        with self.events.writing() as db:
            self._insist(db)
            yield db

    def _insist(self, db: Database) -> None:
        if db.table("withdrawals").count_where("participant_id = ?", [self._id]):
            raise ResumeError("this participant has been withdrawn")
        later = "participant_id = ? AND visit > ?"
        if db.table("visits").count_where(later, [self._id, self._visit]):
            raise ResumeError("this session has been resumed in another window")

    def _finish(self, db: Database, step: Step, declined: bool, seconds: float | None) -> None:
        row = {"visit": self._visit, "declined": declined, "seconds": seconds, "finished_at": now()}
        db.table("steps").insert(self._key(step) | row)

    def _key(self, step: Step) -> dict[str, Any]:
        return {"participant_id": self._id, "step": step.key}

    def _answer(self, db: Database, step: Step, answers: Mapping[str, str | None]) -> None:
        form = step.questionnaire and step.questionnaire.name
        key = {"id": self._id, "step": step.key, "questionnaire": form, "at": now()}
        for question, answer in answers.items():
            db.execute(_ANSWER, key | {"question": question, "answer": answer})

    def answer(self, step: Step, answers: Mapping[str, str | None]) -> None:
        with self._writing() as db:
            self._answer(db, step, answers)

    def submit(
        self,
        step: Step,
        answers: Mapping[str, str | None],
        verdicts: Mapping[str, bool],
        declined: bool,
        seconds: float | None,
    ) -> None:
        """The step is finished unless one of the check's `verdicts` is that an answer is wrong."""
        with self._writing() as db:
            self._answer(db, step, answers)
            tries = db.table("check_tries")
            for question, correct in verdicts.items():
                key = self._key(step) | {"question": question}
                where = "participant_id = :participant_id AND step = :step AND question = :question"
                row = {"answer": answers[question], "correct": correct, "tried_at": now()}
                tries.insert(key | row | {"try": tries.count_where(where, key) + 1})
            if all(verdicts.values()):
                self._finish(db, step, declined, seconds)

    def end(self) -> None:
        with self.events.writing() as db:
            db.execute(
                "UPDATE visits SET ended_at = ? "
                "WHERE participant_id = ? AND visit = ? AND ended_at IS NULL",
                [now(), self._id, self._visit],
            )

    def _rows(self, db: Database, table: str, step: Step) -> list[dict[str, Any]]:
        where = "participant_id = :participant_id AND step = :step"
        return list(db.table(table).rows_where(where, self._key(step)))

    def answers(self, step: Step) -> dict[str, str]:
        with self._store.reading() as db:
            return {row["question"]: row["answer"] or "" for row in self._rows(db, "answers", step)}

    def stored_match(self, step: Step) -> StoredMatch | None:
        with self._store.reading() as db:
            ids = self._matches(db, step)
            return read_match(db, ids[-1]) if ids else None

    def advised_before(self, step: Step) -> int:
        """On how many of the trials of this one's run the advice has been shown."""
        query = """
        SELECT count(DISTINCT match_id) FROM study_matches JOIN advice USING (match_id)
        WHERE participant_id = ? AND step GLOB ?
        """
        with self._store.reading() as db:
            run = step.key.rstrip("0123456789") + "*"
            return int(db.execute(query, [self._id, run]).fetchone()[0])

    def _matches(self, db: Database, step: Step) -> list[str]:
        """After a take-back, training goes on as a new match under the step's key and #0002."""
        query = """
        SELECT match_id FROM study_matches
        WHERE participant_id = :participant_id AND (step = :step OR step GLOB :step || '#*')
        ORDER BY step
        """
        return [match_id for (match_id,) in db.execute(query, self._key(step))]

    def open_match(
        self, step: Step, setup: MatchSetup, rules_version: int, branch: Branch | None = None
    ) -> MatchLog:
        if not branch and (stored := self.stored_match(step)):
            return MatchLog.resume(self._store, stored.id, rules_version).timed_in(
                self.events, step.key
            )

        def link(db: Database, match_id: str) -> None:
            assert step.block
            assert step.match
            self._insist(db)
            earlier = len(self._matches(db, step))
            db.table("study_matches").insert(
                {
                    "participant_id": self._id,
                    "step": f"{step.key}#{earlier + 1:04}" if earlier else step.key,
                    "match_id": match_id,
                    "sitting": step.sitting,
                    "block": step.block.number,
                    "number": step.match.number,
                    "training": step.match.training,
                    "optional": step.match.optional,
                    "condition": step.match.condition.name,
                    **support_row(setup.support),
                }
            )

        log = MatchLog.begin(self._store, setup, rules_version, link, branch)
        return log.timed_in(self.events, step.key)


def last_sitting_ended(db: Database, participant_id: str) -> datetime:
    query = "SELECT max(finished_at) FROM steps WHERE participant_id = ?"
    return datetime.fromisoformat(db.execute(query, [participant_id]).fetchone()[0])
