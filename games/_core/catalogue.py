"""Which games there are, and what is known about each without loading its rules."""

import contextlib
import difflib
import functools
import importlib.metadata
import itertools
import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.resources import files

from tandem.games._errors import SheetError, UnknownGameError
from tandem.games._gdl import logic, source, syntax

PLUG_INS = "tandem.games"  # the group of entry points

_RESOURCES = files("tandem.resources")


@dataclass(frozen=True)
class Entry:
    """The defaults serve a game that nobody has tuned."""

    name: str
    title: str
    summary: str
    source: str  # module:attribute of its `Rules`; empty for a rule sheet
    sides: tuple[str, ...] = ("first", "second")  # what the two players' pieces are called
    style: str = "plain"  # which drawing suits it; variants of a game share one
    counted: bool = False  # whether the number of pieces decides the game
    notation: str = "one of the legal moves"  # completes "a move is ..."
    turn_length: int = 1  # moves in one player's turn
    exploration: float = 0.7  # tuned for the profile `strong`
    # Whether `strong` keeps blunders out of its tree. That harms it if the playouts are full of
    # them: a move's Q then depends on how deeply it was searched, and moves cannot be compared.
    prune: bool = False
    effort: int = 8  # nodes of exact search for each simulation, where there is something to prove
    levels: tuple[int, ...] = (1, 8, 24, 70, 200, 700, 3000, 20000)  # simulations a move at each
    evolvable: bool = False  # whether its rules have evaluation features
    description: str | None = None  # plain text, for a game that Tandem has no page on

    @property
    def rules_text(self) -> str:
        """The rules for players, in Markdown."""
        if self.description is None:
            return _RESOURCES.joinpath("rules", f"{self.name}.md").read_text("utf-8")
        return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", re.sub(r"(?m)^[ \t]+", "", self.description))


@functools.cache
def entries() -> dict[str, Entry]:
    """The built-in games, and then those of other packages."""
    table = tomllib.loads(_RESOURCES.joinpath("games.toml").read_text("utf-8"))
    known = {
        name: Entry(name, **row | {"sides": tuple(row["sides"]), "levels": tuple(row["levels"])})
        for name, row in table.items()
    }
    for point in sorted(importlib.metadata.entry_points(group=PLUG_INS), key=lambda p: p.name):
        name = re.sub("[ _]", "-", point.name.lower())
        summary = (point.dist and point.dist.metadata["Summary"]) or "A game from another package."
        about = (point.dist and point.dist.metadata["Description"]) or summary
        known.setdefault(name, Entry(name, _title(name), summary, point.value, description=about))
    return known


def entry(name: str | os.PathLike[str]) -> Entry:
    """By a game's name, or the path of a rule sheet."""
    given = str(name).strip()
    if (wanted := given.lower()) in entries():
        return entries()[wanted]
    if source.names_a_sheet(given):
        return _sheet_entry(source.sheet(given))
    close = difflib.get_close_matches(wanted[:40], entries(), n=1)
    hint = f"did you mean {close[0]}?" if close else f"the games are {', '.join(entries())}"
    sheets = ", or a rule sheet's FILE.kif" * (not close)
    raise UnknownGameError(f"unknown game {given[:40]!r}: {hint}{sheets}")


def known_among(names: Iterable[str]) -> list[Entry]:
    """Once each. A stored match may be of a game whose package has since been removed."""
    games = []
    for name in dict.fromkeys(names):
        with contextlib.suppress(UnknownGameError):
            games.append(entry(name))
    return games


def as_typed(name: str) -> str:
    """For a command that someone may run later: a rule sheet is better known by its file."""
    return name if entry(name).source else source.sheet(name).origin


def _title(name: str) -> str:
    return name.replace("-", " ").title()


@functools.lru_cache(maxsize=256)
def _sheet_entry(sheet: source.RuleSheet) -> Entry:
    """The comment at the top of a sheet is its rules for players."""
    try:
        rules = syntax.read_rules(sheet.text)
        roles = logic.roles_of(rules)
        logic.checked(rules)
    except SheetError as error:
        raise SheetError(error.cause, error.line, sheet.origin) from None
    top = itertools.takewhile(lambda line: line.startswith(";"), sheet.text.lstrip().split("\n"))
    comment = "\n".join(line.strip("; \t") for line in top).strip()
    plain = Entry(
        sheet.name, _title(sheet.name.partition("@")[0]), "A rule sheet.", "", roles, "sheet"
    )
    description = comment or "This game's rule sheet does not describe it."
    return replace(
        plain, notation="written as in the rule sheet, such as (drop 4)", description=description
    )
