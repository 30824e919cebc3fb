"""Actions that are not plain strings, and players who choose at the same time."""

from collections.abc import Iterable, Mapping
from typing import Any

from tandem.studies._batch.adapters.interface import Play
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import one_line


def names_of(actions: Any) -> dict[str, Any]:
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        raise CodeError(f"actions() must return a list, not {one_line(actions, repr, 60)}")
    named = {str(action): action for action in actions}
    return dict(sorted(named.items())) if isinstance(actions, set | frozenset) else named


class TurnTaking:
    """If `actions` gives a list for each player, they choose in turn, and `act` gets a dict."""

    def __init__(self, inner: Play) -> None:
        self._inner = inner
        self._offered: Any = None
        self._named: dict[str, Any] = {}
        self._chosen: dict[Any, Any] = {}

    def play(self) -> Play:
        return self._inner._replace(actions=self._actions, act=self._act)

    def _actions(self) -> list[str]:
        if self._offered is None:
            offered = self._inner.actions()
            several = isinstance(offered, Mapping)
            self._offered = {p: names_of(own) for p, own in offered.items()} if several else ()
            self._named = {} if several else names_of(offered)
        for player in self._waiting()[:1]:
            self._named = {f"{player}: {name}": one for name, one in self._offered[player].items()}
        return list(self._named)

    def _waiting(self) -> list[Any]:
        return [player for player in self._offered if player not in self._chosen]

    def _act(self, name: str) -> Any:
        self._actions()
        action = self._named.get(name, name)
        if self._offered:
            self._chosen[self._waiting()[0]] = action
            if self._waiting():
                return None
            action, self._chosen = self._chosen, {}
        self._offered = None
        return self._inner.act(action)
