"""A study as flat tables, one participant at a time. `resources/codebook.toml` has the columns."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._analysis.data import Match, matches_of
from tandem.studies._analysis.measures import Measures, mistakes
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.selection import Selection, select, stand_in
from tandem.studies._analysis.trial_rows import event_rows, rating_rows, trial_rows
from tandem.studies._match.grades import is_good
from tandem.studies._protocol.engines import machines_of
from tandem.studies._protocol.participant import Participant
from tandem.studies._reporting.csv_tables import ExportFormat, csv_tables_in
from tandem.studies._sessions.payment import earnings
from tandem.studies._store.database import Store
from tandem.studies._store.lineups import Lineup
from tandem.studies._store.results import interrupted_turns, match_log, session_log
from tandem.studies._store.turns import Turn

_Row = dict[str, Any]
_Rows = Iterator[tuple[str, _Row]]  # each with the name of its table


@dataclass(frozen=True)
class Exported:
    rows: dict[str, int]  # by file
    left_out: dict[str, int]  # participants, by reason
    conflicts: list[str]
    warnings: list[str]


class ExportRows:
    """Every row, with the name of its table. It may have more keys than that has columns."""

    def __init__(self, store: Store, options: Options, shareable: bool) -> None:
        self._store, self._shareable, self._graded = store, shareable, Counter[bool]()
        self.selection = select(store, replace(options, ignore_rules=True))
        options, regrade = self.selection.options, self.selection.regrade
        self.facts = {  # for the codebook
            "good_within": f"{options.good_within:g}",
            "mistake_drop": f"{options.mistake_drop:g}",
            "positions": "all" if options.all_positions else "those where the choice matters",
            "referee": f"the regrading by {regrade}" if regrade else "the referee",
            "blameless": ""
            if options.all_positions
            else ", unless it has rank 1 where no choice mattered",
        }

    def __iter__(self) -> _Rows:
        selection = self.selection
        names = _names(selection.everyone, self._shareable)
        yield from _of_protocols(selection)
        for person in selection.people:
            with self._store.reading() as db:
                rows = list(_of_person(db, selection, person, names.get(person.replaces or "")))
            for table, row in rows:
                if table == "moves" and row["player"] == "person":
                    self._graded[row["q"] is not None] += 1
                yield table, row | {"participant": names[person.id], "kind": person.kind}

    @property
    def warnings(self) -> list[str]:
        """Once all the rows have been taken."""
        ungraded, selection = self._graded[False], self.selection
        lacking = [selection.lacking_grades(ungraded, self._graded.total())] * bool(ungraded)
        return [*lacking, *selection.warnings]


def export(store: Store, folder: Path, options: Options, form: ExportFormat) -> Exported:
    rows = ExportRows(store, options, form.shareable)
    with csv_tables_in(folder, form, rows.facts) as opened:
        for table, row in rows:
            opened[table].add(row)
    return Exported(
        {f"{name}.csv": table.rows for name, table in opened.items()},
        {reason: len(people) for reason, people in rows.selection.left_out.items()},
        rows.selection.conflicts,
        rows.warnings,
    )


def _names(people: Sequence[Participant], shareable: bool) -> dict[str, str]:
    """A merge can bring two people with one code together, and they must stay two."""
    if shareable:
        return {one.id: stand_in(one.id) for one in people}
    holders = Counter(one.label.casefold() for one in people)
    return {p.id: p.label + f" ({p.id[:6]})" * (holders[p.label.casefold()] > 1) for p in people}


def _of_protocols(selection: Selection) -> _Rows:
    for protocol in selection.protocols:
        key: _Row = {"version": protocol.version, "protocol_id": protocol.id}
        for form in protocol.questionnaires if selection.people else ():
            for question in form.questions:
                own: _Row = {
                    "questionnaire": form.name,
                    "question": question.name,
                    "type": question.kind,
                }
                words = {"wording": question.text, "choices": " | ".join(question.choices)}
                yield "questions", question.model_dump() | key | own | words
        for baseline in selection.baselines:
            game = baseline.setting.game
            if (baseline.setting, baseline.intervals) in machines_of(protocol):
                batch = key | {"kind": baseline.kind, "game": game.name, "seed": str(baseline.seed)}
                batch |= _engines(baseline.lineup) | {"intervals": baseline.intervals}
                table = "baseline" if baseline.intervals == INTERVALS else "baseline_intervals"
                for number, score, length in baseline.matches:
                    own = {"number": number, "score": score, "length": length}
                    yield table, batch | own | {"match_id": baseline.match_id(number)}


def _of_person(db: Database, selection: Selection, one: Participant, replaces: str | None) -> _Rows:
    about = {"version": one.protocol.version, "group": one.assigned.group}
    (enrolment,) = session_log(db, "participants", one.id)
    progress = dict(zip(("matches_played", "matches_required"), one.matches, strict=True))
    standing = {"status": one.status, "replaces": replaces, "left_because": one.left_because}
    earned, interrupted = earnings(db, one), interrupted_turns(db, one.id)
    standing |= {
        "stratum": one.assigned.stratum,
        "excluded_by_plan": selection.ruled_out.get(one.id),
    }
    pay = {"points": earned.points, "bonus": earned.bonus}
    yield "participants", enrolment | about | progress | standing | pay
    ids = {}
    for match, row in matches_of(db, selection, one):
        ids[row["step"]] = match.id
        if selection.options.takes("training") or not match.training:
            yield (
                "matches",
                row | about | _engines(row["lineup"]) | _measured(match, row, selection.options),
            )
            for table, own in _of_match(db, selection, match, row):
                yield table, own | {"interrupted": (match.id, own["ply"]) in interrupted}
            yield from rating_rows(db, one, row)
    yield from trial_rows(db, selection, one, interrupted)
    yield from event_rows(db, one)
    steps = {step.key: step for step in one.steps}
    for row in session_log(db, "answers", one.id):
        step, answer = steps[row["step"]], row["answer"]
        if step.questionnaire:
            question = next(q for q in step.questions if q.name == row["question"])
            kind = question.kind
            context = {
                "game": step.block and step.block.game.name,
                "condition": step.match and step.match.condition.name,
                "match_id": ids.get(step.key.rpartition("/")[0]),
                "sitting": step.sitting,
                "submitted": step.key in one.finished,
                "value": float(answer) if answer and kind in ("scale", "number") else None,
                "choice": answer if kind == "choice" else None,
                "text": answer if kind == "text" else None,
                "passed": not question.fails(answer) if question.expected else None,
            }
            yield "answers", row | context
    yield from (("checks", row) for row in session_log(db, "check_tries", one.id))
    for row in session_log(db, "visits", one.id):
        unknown = (row["gap_seconds"] or 0) < 0  # an older Tandem stored a clock's jump back
        yield "visits", row | {"gap_seconds": None} if unknown else row


def _engines(lineup: Lineup) -> _Row:
    columns = ("opponent", "adviser", "rules_version", "search_version")
    return {column: getattr(lineup, column) for column in columns}


def _measured(match: Match, row: _Row, options: Options) -> _Row:
    measures = Measures(options)
    names = ("length", "median_rank", "mean_rank", "mean_loss", "good_moves", "mistakes")
    return {name: getattr(measures, name)(match) for name in names} | {
        "side": row["person_side"],
        "positions": len(measures.counted(match)) if match.graded else None,
    }


def _of_match(db: Database, selection: Selection, match: Match, about: _Row) -> _Rows:
    options, regrade = selection.options, selection.regrade
    flags = mistakes(match.turns, options)
    own = {
        turn.ply: _turn(turn, options) | {"own_step": index + 1, "mistake": flags[index]}
        for index, turn in enumerate(match.turns)
    }
    blank = dict.fromkeys([*_turn(Turn(0, "", None, None), options), "own_step", "mistake"])
    for row in match_log(db, "moves", match.id, regrade):
        yield "moves", about | row | own.get(row["ply"], blank)
    graded = {turn.ply for turn in match.turns if turn.verdict}
    legal = match_log(db, "referee", match.id, regrade)
    yield from (("referee", row) for row in legal if row["ply"] in graded)
    yield from (("hindsight", row) for row in match_log(db, "hindsight", match.id, regrade))
    yield from (("advice", row) for row in match_log(db, "advice", match.id, regrade))
    for order, row in enumerate(match_log(db, "aids", match.id, regrade), 1):
        yield "aids", row | {"order": order}
    for row in match_log(db, "steering", match.id, regrade):
        yield "steering", row | {"moves": " ".join(json.loads(row["moves"]))}


def _turn(turn: Turn, options: Options) -> _Row:
    verdict, help_ = turn.verdict, turn.help
    row: _Row = {}
    for name in ("q", "best_q", "rank", "legal_moves", "choice_matters", "sound", "label"):
        row[name] = verdict and getattr(verdict, name)
    for name in ("disabled", "prioritised", "best_disabled", "steered"):
        row[name] = help_ and getattr(help_, name)
    for name in ("advice", "before_steering", "first_choice", "unsteered"):
        option = help_ and getattr(help_, name)
        row[name], row[f"{name}_q"] = option and option.move, option and option.q
    return row | {
        "loss": verdict and verdict.best_q - verdict.q,
        "good": verdict and is_good(verdict.best_q - verdict.q, options.good_within),
        "intervals": help_ and len(help_.simulations),
        "agreed": help_ and help_.advice and help_.advice.move == turn.move,
    }
