"""A rule sheet as a game under test, with any number of roles. `random` is one like any other."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tandem.games._errors import SheetError
from tandem.games._gdl.interpreter import Interpreter
from tandem.games._gdl.source import read_sheet
from tandem.studies._batch.adapters.interface import (
    AS_DECLARED,
    NEVER_STUCK,
    Adapter,
    Failure,
    GameSpec,
    Play,
    play_of,
)


def adapter_for(spec: GameSpec) -> Adapter:
    try:
        return SheetAdapter(Interpreter(read_sheet(Path(spec.name).expanduser()).text))
    except SheetError as error:
        raise SheetError(error.cause, error.line, spec.name) from None


class _Match:
    """A role with one move makes it unasked, unless nobody has a choice."""

    def __init__(self, rules: Interpreter) -> None:
        self._rules = rules
        self._enter(rules.start)

    def _enter(self, facts: Sequence[str]) -> None:
        self.facts = facts
        self.over, self._legal, self.goals = self._rules.inspect(facts)
        self._moves = {role: moves[0] for role, moves in self._legal.items() if len(moves) == 1}
        self._waiting = [role for role in self._legal if role not in self._moves]
        self._waiting = self._waiting or list(self._legal)[:1]

    def actions(self) -> list[str]:
        for role, moves in self._legal.items():
            if not moves:
                raise Failure(NEVER_STUCK, f"{role} has no legal move, and it is not terminal")
        return [f"{self._waiting[0]}: {move}" for move in self._legal[self._waiting[0]]]

    def act(self, action: str) -> None:
        role = self._waiting.pop(0)
        self._moves[role] = action.removeprefix(f"{role}: ")
        if not self._waiting:
            self._enter(self._rules.advance(self.facts, self._moves))

    def observe(self) -> dict[str, Any]:
        """A fact's last word is taken for its value, as in (cell 1 1 x) or (step 7)."""
        seen: dict[str, Any] = {"choosing": self._waiting[0]}
        for fact in self.facts:
            name, _, value = fact[1:-1].rpartition(" ")
            if not fact.startswith("(") or value.endswith(")") or name in seen:
                seen[fact] = True
            else:
                seen[name] = int(value) if value.isdecimal() else value
        return seen


class SheetAdapter(Adapter):
    declares = True

    def __init__(self, rules: Interpreter) -> None:
        self._rules = rules

    def start(self, seed: int) -> Play:
        return play_of(_Match(self._rules))

    def check(self, play: Play, observation: Any) -> None:
        for role, goals in play.game.goals.items() if play.game.over else ():
            if role == "random":
                continue
            if len(goals) != 1:
                cause = (
                    f"{role} has {'several goal values' if goals else 'no goal value'} at the end"
                )
                raise Failure(AS_DECLARED, cause, ", ".join(goals))
            if not (goals[0].isdecimal() and int(goals[0]) <= 100):
                raise Failure(AS_DECLARED, "a goal value is not from 0 to 100", goals[0])

    def illegal(self, play: Play) -> Sequence[str]:
        return ()
