"""What games and conditions are called in a report. All that has one name is pooled."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from tandem.games._core.state import Game
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.engines import pooling_key, support_of
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._store.lineups import Lineup


@dataclass(frozen=True)
class Played:
    """What a participant's match was."""

    protocol: FrozenProtocol
    game: Game
    condition: str
    lineup: Lineup


class Names:
    """One that protocols define differently has several names, and so has one that was played with
    different engines or rules. The adviser goes with the condition, and the rest with the game.
    """

    def __init__(self, protocols: Sequence[FrozenProtocol], played: Iterable[Played] = ()) -> None:
        self._protocols = protocols
        self._known: dict[tuple[int, str, bool], str] = {}
        # Dicts as ordered sets: by the plain name of the game, and then of the condition.
        self._lineups = defaultdict[str, dict[str, dict[Lineup, None]]](lambda: defaultdict(dict))
        for one in played:
            game = self._game(one.protocol, one.game)
            self._lineups[game][self._condition(one.protocol, one.condition)][one.lineup] = None

    def game(self, protocol: FrozenProtocol, game: Game, lineup: Lineup | None = None) -> str:
        name = self._game(protocol, game)
        others = [one for lineups in self._lineups[name].values() for one in lineups]
        return name + _differences(lineup, others, "opponent", "rules_version", "search_version")

    def condition(
        self, protocol: FrozenProtocol, condition: str, game: Game, lineup: Lineup | None = None
    ) -> str:
        name = self._condition(protocol, condition)
        return name + _differences(
            lineup, self._lineups[self._game(protocol, game)][name], "adviser"
        )

    def manner(self, protocol: FrozenProtocol, condition: Condition) -> str:
        """Unassisted conditions that differ in nothing but their names are one way to play."""
        twins = (
            other.name
            for other in protocol.conditions
            if other.model_copy(update={"name": condition.name}) == condition
        )
        return " or ".join(self._condition(protocol, name) for name in twins)

    def lineups(self, protocol: FrozenProtocol, game: Game, condition: str) -> list[Lineup | None]:
        """Those with which it was played, or else None."""
        return [
            *self._lineups[self._game(protocol, game)][self._condition(protocol, condition)]
        ] or [None]

    def version(self, protocol: FrozenProtocol) -> str:
        twins = sum(other.version == protocol.version for other in self._protocols) > 1
        return f"version {protocol.version}" + (f", {protocol.id[:6]}" if twins else "")

    @property
    def split_games(self) -> list[str]:
        """Those whose matches are not all pooled, although the protocol's words were the same."""
        return [
            name
            for name, conditions in self._lineups.items()
            for lineups in [[one for theirs in conditions.values() for one in theirs]]
            if len({(one.opponent, one.rules_version, one.search_versions) for one in lineups}) > 1
            or any(len({one.adviser for one in theirs}) > 1 for theirs in conditions.values())
        ]

    def _game(self, protocol: FrozenProtocol, game: Game) -> str:
        key = id(protocol), game.name, True
        if key not in self._known:
            others = [other for other in self._protocols if game in other.design.games]
            mark = self._mark(protocol, others, lambda other: pooling_key(other, game))
            self._known[key] = game.about.title + mark
        return self._known[key]

    def _condition(self, protocol: FrozenProtocol, name: str) -> str:
        def meaning(other: FrozenProtocol) -> Hashable:
            one = other.condition(name)
            adviser = other.adviser_of(one) if one.adviser else None
            return one.assisted, support_of(other, one), adviser, other.trials_of(one)

        key = id(protocol), name, False
        if key not in self._known:
            others = [t for t in self._protocols if any(c.name == name for c in t.conditions)]
            self._known[key] = name + self._mark(protocol, others, meaning)
        return self._known[key]

    def _mark(
        self,
        protocol: FrozenProtocol,
        others: Sequence[FrozenProtocol],
        meaning: Callable[[FrozenProtocol], Hashable],
    ) -> str:
        """The first version that means the same by a name, if some version does not."""
        alike = [other for other in others if meaning(other) == meaning(protocol)]
        return f" ({self.version(alike[0])})" if len(alike) < len(others) else ""


def _differences(lineup: Lineup | None, others: Iterable[Lineup], *fields: str) -> str:
    parts = [
        f"{field.replace('_', ' ')} {getattr(lineup, field)}"
        for field in fields
        if lineup and len({getattr(one, field) for one in others}) > 1
    ]
    return f" ({'; '.join(parts)})" if parts else ""
