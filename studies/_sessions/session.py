"""One participant's visit, without a window: what to show, and what they do about it.

Most methods wait for the disk. One that raises `StoreError` may be called again.
"""

import contextlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.warming import warm_up
from tandem.games._core.state import replay
from tandem.games._language import ENGLISH, Language
from tandem.studies._common.errors import AnswerError, StudyError
from tandem.studies._common.toml.values import given
from tandem.studies._match.answers import judged
from tandem.studies._match.setup import Branch, MatchSetup
from tandem.studies._play.live import LiveMatch
from tandem.studies._play.service import Listener, MatchService
from tandem.studies._play.snapshot import Snapshot
from tandem.studies._protocol.answering import trial_for
from tandem.studies._protocol.engines import match_setup
from tandem.studies._protocol.participant import Participant, WithdrawalReason
from tandem.studies._protocol.questions import MAX_ANSWER
from tandem.studies._protocol.script import Step
from tandem.studies._sessions.activity import Activity
from tandem.studies._sessions.payment import Earnings, earnings
from tandem.studies._sessions.restart import forget_session, note_session
from tandem.studies._store.erasure import withdraw
from tandem.studies._store.events import EventName
from tandem.studies._store.participants import read_people
from tandem.studies._store.results import answers_of
from tandem.studies._store.visits import VisitLog


@dataclass(frozen=True)
class Page:
    step: Step
    progress: float  # through this sitting, from 0 to 1
    answers: Mapping[str, str] = field(default_factory=dict)  # those given so far
    complaints: Mapping[str, str] = field(default_factory=dict)  # by question
    setup: MatchSetup | None = None  # if the step is a match or a trial
    earned: Earnings | None = None  # on the last page, if the study pays


class Session:
    def __init__(
        self,
        service: MatchService,
        participant: Participant,
        log: VisitLog,
        pin: str,
        language: Language = ENGLISH,
    ) -> None:
        self.language = language
        self.participant, self.protocol, self.pin = participant, participant.protocol, pin
        self._match: LiveMatch | None = None
        self._service, self._log = service, log
        self.history = replace(service.history, participant_id=participant.id)
        self._shown: tuple[str, float] | None = None  # which step, and since when
        self.activity = Activity(participant)

    def page(self) -> Page:
        """The first step that is not finished. The visit ends on reaching a farewell or thanks."""
        with self.activity.attempt():
            page = self._page()
        self.activity.reach(page.step, page.progress)
        return page

    def _page(self) -> Page:
        step = self._step()
        if self._has_failed():
            self._log.end()
            withdraw(self._service.store, self.participant.id, "screened-out", erase=False)
            step = self._step()
        stored = self._log.stored_match(step) if step.kind in ("match", "trial") else None
        if stored and stored.result:  # it ended just before a crash
            self._log.submit(step, {}, {}, declined=False, seconds=None)
            return self._page()
        if step.kind in ("farewell", "thanks"):
            self._log.end()
        if self._shown is None or self._shown[0] != step.key:
            self._shown = step.key, time.monotonic()
        sitting = [other for other in self.participant.steps if other.sitting == step.sitting]
        progress = sitting.index(step) / (len(sitting) - 1)
        setup = stored.setup if stored else self._setup(step)
        earned = None
        if step.kind == "thanks" and given(self.protocol.payment):
            with self._service.store.reading() as db:
                earned = earnings(db, self.participant)
        return Page(step, progress, self._log.answers(step), setup=setup, earned=earned)

    def _has_failed(self) -> bool:
        """Whether attention checks have just screened them out."""
        person, limit = self.participant, self.protocol.design.screen_out
        if not limit or person.withdrawn:
            return False
        with self._service.store.reading() as db:
            answers = answers_of(db, person.id)
        asked = ((s, q) for s in person.steps if s.key in person.finished for q in s.questions)
        return sum(q.fails(answers.get((step.key, q.name))) for step, q in asked) >= limit

    def look_ahead(self, stop: Callable[[], bool]) -> None:
        """Work out the answers of the trials to come, so that none keeps the person waiting."""
        person = self.participant
        for step in person.steps:
            if step.trial and step.block and step.key not in person.finished:
                warm_up(step.block.game, stop=stop)
                if stop():
                    return
                judged(replay(step.block.game, step.trial.position.moves), stop)

    def note(self, step: Step, event: EventName, detail: str | None = None) -> None:
        """Time something on a page. It returns at once, and the next write stores it."""
        self._log.events.note(step.key, event, detail)

    def flush(self) -> None:
        with self.activity.attempt():
            self._log.events.flush()

    def _step(self) -> Step:
        with self._service.store.reading() as db:
            (self.participant,) = read_people(db, self.participant.id)
        return self.participant.step

    def _setup(self, step: Step) -> MatchSetup | None:
        if not (step.kind in ("match", "trial") and step.block and step.match):
            return None
        person = self.participant
        # Several cohorts of simulated participants fill the same slots, and must not share luck.
        place = person.label if person.kind == "simulated" else person.slot
        seed = derive_seed(self.protocol.seed, person.kind, place, step.key)
        match = step.match
        setup = match_setup(self.protocol, step.block.game, match.condition, seed, match.training)
        if person.kind == "simulated":
            timeless = replace(setup.support, delay=0, interval_seconds=0, time_limit=None)
            setup = replace(setup, support=timeless)
        if step.trial is None:
            return setup
        warm_up(setup.game)
        block = derive_seed(self.protocol.seed, person.kind, place, step.key.rpartition("/")[0])
        trial, uses = trial_for(self.protocol, step, block), setup.support.uses
        support = replace(setup.support, uses=uses and uses - self._log.advised_before(step))
        side = replay(setup.game, trial.moves).to_move
        return replace(setup, person=side, trial=trial, support=support)

    def play(self, page: Page, listener: Listener, branch: Branch | None = None) -> LiveMatch:
        """Begin or resume the page's match. It returns at once."""
        setup = page.setup
        assert setup
        if branch and "take-back" not in setup.support.aids:
            raise StudyError("no move can be taken back in this match")
        if branch and self._match:
            self._match.leave()

        def listen(snapshot: Snapshot) -> None:
            self.activity.see(page.step, snapshot)
            listener(snapshot)

        self._match = self._service.start(
            setup, lambda rules: self._log.open_match(page.step, setup, rules, branch), listen
        )
        return self._match

    def answer(self, step: Step, name: str, typed: str) -> None:
        """Keep an answer as soon as it is given. One that will not do counts as a blank.

        Of a text that is too long, the beginning is kept.
        """
        with self.activity.attempt():
            if step == self._step():
                question = next(question for question in step.questions if question.name == name)
                answer = None
                with contextlib.suppress(AnswerError):
                    answer = question.read(typed.strip()[:MAX_ANSWER])
                self._log.answer(step, {name: answer})

    def submit(
        self, step: Step, typed: Mapping[str, str] | None = None, declined: bool = False
    ) -> Page:
        """Finish a step and return the next page, or the same one with complaints.

        A step that is already finished is ignored, so a second click cannot skip the next.
        """
        with self.activity.attempt():
            return self._submit(step, typed or {}, declined)

    def _submit(self, step: Step, typed: Mapping[str, str], declined: bool) -> Page:
        if step != self._step():
            return self.page()
        self._check_may_finish(step, declined)
        answers, complaints = _read(step, typed)
        if not complaints:
            verdicts = {c.name: c.accepts(answers[c.name] or "") for c in step.checks}
            seconds = time.monotonic() - self._shown[1] if self._shown else None
            self._log.submit(step, answers, verdicts, declined, seconds)
            wrong = "That is not right. Please look at the rules and try again."
            if step.match:
                wrong = "That is not right. Please look at the notes below and try again."
            complaints = {name: wrong for name, correct in verdicts.items() if not correct}
        return replace(self.page(), complaints=complaints)

    def _check_may_finish(self, step: Step, declined: bool) -> None:
        if step.kind in ("farewell", "thanks"):
            raise StudyError("this sitting is over")
        if declined and not (step.kind == "briefing" and step.optional):
            raise StudyError("only an optional match can be declined")
        if step.kind in ("match", "trial"):
            match = self._log.stored_match(step)
            if not (match and match.over):
                raise StudyError("the trial is not over" if step.trial else "the match is not over")

    def leave(self) -> None:
        with self.activity.attempt():
            self._end_visit()
        self.activity.left = True

    def lock(self) -> None:
        """From now until `unlock`, Tandem asks for the PIN as it starts."""
        note_session(self._service.store.path, self.language.code, self.pin)

    def unlock(self) -> None:
        """The experimenter has given the PIN, and so the session is over."""
        self.activity.left = True
        forget_session()

    def _end_visit(self) -> None:
        if self._match:
            self._match.leave()
            self._match.join()
        self.history.log.flush()
        self._log.end()

    def withdraw(self, erase: bool) -> None:
        """Nothing is kept of someone who has not consented."""
        with self.activity.attempt("their withdrawal"):
            reason: WithdrawalReason = "declined" if self._step().kind == "consent" else "withdrew"
            erase = erase or reason == "declined"
            self._end_visit()
            withdraw(self._service.store, self.participant.id, reason, erase)
        self.activity.withdrawn, self.activity.erased = True, erase


def _read(step: Step, typed: Mapping[str, str]) -> tuple[dict[str, str | None], dict[str, str]]:
    answers, complaints = {}, {}
    for question in step.questions:
        try:
            answers[question.name] = question.read(typed.get(question.name, ""))
        except AnswerError as error:
            complaints[question.name] = str(error)
        else:
            if question.required and answers[question.name] is None:
                complaints[question.name] = "Please answer this question."
    return answers, complaints
