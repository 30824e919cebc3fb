"""Which games there are, and what is known about each without loading its rules."""

import difflib
import functools
import tomllib
from dataclasses import dataclass
from importlib.resources import files

_RESOURCES = files("tandem.resources")


class UnknownGameError(ValueError):
    """No game has this name."""


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    summary: str
    sides: tuple[str, ...]  # what the two players' pieces are called
    style: str  # which drawing suits it; variants of a game share one
    counted: bool  # whether the number of pieces decides the game
    notation: str  # completes "a move is ..."
    source: str  # module:attribute of its `Rules`
    turn_length: int  # moves in one player's turn
    exploration: float  # tuned for the profile `strong`
    # Whether `strong` keeps blunders out of its tree. That harms it if the playouts are full of
    # them: a move's Q then depends on how deeply it was searched, and moves cannot be compared.
    prune: bool
    effort: int  # nodes of exact search for each simulation, where there is something to prove
    levels: tuple[int, ...]  # simulations a move at each opponent level
    evolvable: bool = False  # whether its rules have evaluation features

    @property
    def rules_text(self) -> str:
        """The rules for players, in Markdown."""
        return _RESOURCES.joinpath("rules", f"{self.name}.md").read_text("utf-8")


@functools.cache
def entries() -> dict[str, Entry]:
    table = tomllib.loads(_RESOURCES.joinpath("games.toml").read_text("utf-8"))
    return {
        name: Entry(name, **row | {"sides": tuple(row["sides"]), "levels": tuple(row["levels"])})
        for name, row in table.items()
    }


def entry(name: str) -> Entry:
    wanted = str(name).strip().lower()
    if wanted in entries():
        return entries()[wanted]
    close = difflib.get_close_matches(wanted[:40], entries(), n=1)
    hint = f"did you mean {close[0]}?" if close else f"the games are {', '.join(entries())}"
    raise UnknownGameError(f"unknown game {str(name)[:40]!r}: {hint}")
