"""How people used the adviser: whether they followed it, and whether steering it helped."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tandem.studies._analysis.counts import out_of
from tandem.studies._analysis.data import Data, Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.measures import counts, rate
from tandem.studies._analysis.options import Options
from tandem.studies._protocol.engines import support_of
from tandem.studies._reporting.document import Content, Section, Table, TableCell
from tandem.studies._reporting.wording import interval, number, p_value, with_interval
from tandem.studies._stats.inference import ALPHA, holm, paired
from tandem.studies._stats.scales import POINTS
from tandem.studies._store.turns import Help, Option, Turn

_Outcome = Callable[[Turn], bool | None]


@dataclass(frozen=True)
class Outcomes:
    """Each says what happened on one move, or None if that move was no chance for it."""

    options: Options

    def _help(self, turn: Turn) -> Help | None:
        return turn.help if counts(turn, self.options) else None

    def _edge(self, one: Option | None, other: Option | None) -> int | None:
        """1 if the referee thinks `one` the better move, -1 if the worse, and 0 if neither."""
        if not (one and other) or one.q is None or other.q is None:
            return None
        margin = self.options.advice_margin
        return (one.q - other.q > margin) - (other.q - one.q > margin)

    def saw_advice(self, turn: Turn) -> bool | None:
        return help_.advice is not None if (help_ := self._help(turn)) else None

    def agreed(self, turn: Turn) -> bool | None:
        help_ = self._help(turn)
        return turn.move == help_.advice.move if help_ and help_.advice else None

    def agreed_before_steering(self, turn: Turn) -> bool | None:
        help_ = self._help(turn)
        return turn.move == help_.before_steering.move if help_ and help_.before_steering else None

    def _advice_was(self, turn: Turn, edge: int) -> bool:
        help_ = self._help(turn)
        return help_ is not None and self._edge(help_.before_steering, help_.first_choice) == edge

    def took_better(self, turn: Turn) -> bool | None:
        return self.agreed_before_steering(turn) if self._advice_was(turn, 1) else None

    def resisted_worse(self, turn: Turn) -> bool | None:
        return not self.agreed_before_steering(turn) if self._advice_was(turn, -1) else None

    def _advised(self, turn: Turn) -> Help | None:
        return help_ if (help_ := self._help(turn)) and help_.advice else None

    def disabled(self, turn: Turn) -> bool | None:
        return help_.disabled > 0 if (help_ := self._advised(turn)) else None

    def prioritised(self, turn: Turn) -> bool | None:
        return help_.prioritised > 0 if (help_ := self._advised(turn)) else None

    def searched_again(self, turn: Turn) -> bool | None:
        return len(help_.simulations) > 1 if (help_ := self._advised(turn)) else None

    def disabled_best(self, turn: Turn) -> bool | None:
        help_ = self._advised(turn)
        return help_.best_disabled if help_ and help_.disabled else None

    def steering_edge(self, turn: Turn) -> int | None:
        help_ = self._help(turn)
        return self._edge(help_.advice, help_.unsteered) if help_ else None


def _assisted(data: Data) -> dict[tuple[str, str], list[Match]]:
    return {cell: matches for cell, matches in data.cells.items() if matches[0].assisted}


def _allowed(data: Data, match: Match, outcome: _Outcome) -> bool:
    """Whether the condition left it open."""
    played = data.selection.played[match.id]
    condition = played.protocol.condition(played.condition)
    support = support_of(played.protocol, condition)
    return {
        "saw_advice": support.names_a_move,
        "agreed_before_steering": bool(condition.steering),
        "searched_again": match.by_intervals,
        "prioritised": "prioritise" in condition.steering,
        "disabled": "disable" in condition.steering,
    }.get(outcome.__name__, True)


def _rates(title: str, data: Data, outcomes: Mapping[str, _Outcome], note: str) -> Table:
    rows = [
        [*cell, name, out_of(share), str(share.share.n), with_interval(share.share, "%")]
        for cell, matches in _assisted(data).items()
        for name, outcome in outcomes.items()
        if _allowed(data, matches[0], outcome)
        for share in [rate(matches, outcome)]
        if share.chances
    ]
    headings = ("Game", "Condition", "The participant", "Moves", "Participants", "Mean share")
    return Table(title, headings, rows, labels=3, note=note)


def reliance_section(data: Data) -> Section:
    of = Outcomes(data.options)
    agreement = {
        "saw advice": of.saw_advice,
        "played the last advice": of.agreed,
        "played the advice from before steering": of.agreed_before_steering,
    }
    note = (
        "Counted positions only. The share is the mean of each participant's own, with its 95% "
        "interval. Steering, where it is allowed, can make the adviser agree with the person, so a "
        "further row takes the advice before any took effect."
    )
    blocks: list[Content] = [_rates("Agreement with the advice", data, agreement, note)]
    if any(turn.help and turn.help.first_choice for m in data.matches for turn in m.turns):
        choices = {"took better advice": of.took_better, "resisted worse advice": of.resisted_worse}
        note = (
            "Advice from before any steering is better or worse than the first choice if the "
            f"referee's Q differs by more than {data.options.advice_margin:g} points. To resist is "
            "to play any other move."
        )
        blocks.append(_rates("After a first choice", data, choices, note))
    return Section("Reliance", blocks)


def steering_section(data: Data) -> Section:
    of = Outcomes(data.options)
    use = {
        "ran a second interval": of.searched_again,
        "prioritised a move": of.prioritised,
        "disabled a move": of.disabled,
        "disabled the best move, when disabling": of.disabled_best,
    }
    note = (
        "Of counted positions with advice. A change that was undone before the next interval is no "
        "steering. The best move is the referee's; of several equal ones, all must be disabled."
    )
    if not any(one.steering for protocol in data.selection.protocols for one in protocol.played):
        note = "Of counted positions with advice."
        return Section("Intervals", [_rates("Use of the adviser's intervals", data, use, note)])
    return Section("Steering", [_rates("Use of steering", data, use, note), _effect(data, of)])


def _steered_qs(matches: Sequence[Match], of: Outcomes) -> list[list[list[float]]]:
    """For each person, the Qs of the steered advice; and those of the same advice unsteered."""
    steered, unsteered = [], []
    for theirs in grouped(matches, lambda match: match.person).values():
        helps = [
            turn.help
            for match in theirs
            for turn in match.turns
            if turn.help and of.steering_edge(turn) is not None
        ]
        if helps:
            steered.append([one.advice.q or 0 for one in helps if one.advice])
            unsteered.append([one.unsteered.q or 0 for one in helps if one.unsteered])
    return [steered, unsteered]


def _effect(data: Data, of: Outcomes) -> Table:
    cells = {cell: own for cell, own in _assisted(data).items() if not own[0].training}
    qs = {cell: own for cell in cells if all(own := _steered_qs(cells[cell], of))}
    tests = [paired(steered, unsteered, POINTS) for steered, unsteered in qs.values()]
    rows: list[list[str | TableCell]] = []
    for cell, effect, p in zip(qs, tests, holm([test.p for test in tests]), strict=True):
        edges = [of.steering_edge(turn) for match in cells[cell] for turn in match.turns]
        verdict = TableCell("inconclusive", "muted")
        if p is not None and p < ALPHA:
            verdict = (
                TableCell("helped", "good")
                if (effect.value or 0) > 0
                else TableCell("harmed", "bad")
            )
        tally = (f"{edges.count(edge):,}" for edge in (1, 0, -1))
        gain = number(effect.value, signed=True), interval(effect), p_value(p)
        rows.append([*cell, verdict, *tally, str(effect.n[0]), *gain])
    return Table(
        "Steered advice against unsteered advice (exploratory)",
        (
            *("Game", "Condition", "Steering", "Better", "Equal", "Worse"),
            *("Participants", "Gain in Q", "95% interval", "Holm's p"),
        ),
        rows,
        labels=3,
        note="Each steered search was run again without steering, with the same seed and "
        "simulations, and the referee compared the two moves advised. The test is paired over "
        "participants, and this table is a family of its own.",
    )
