"""Which games there are, and what is known about each without loading its rules."""

import difflib
import functools
import importlib.metadata
import itertools
import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from tandem.games._errors import SheetError, UnknownGameError
from tandem.games._gdl import logic, syntax
from tandem.games._gdl.look import SUFFIX, look_of, refusal
from tandem.games._gdl.source import SHIPPED, RuleSheet, is_sheet_name
from tandem.games._language import SIDE, tr, tr_text

PLUG_INS = "tandem.games"  # the group of entry points

SHEET_SUMMARY = "A rule sheet."
NO_RULES = (
    "This rule sheet has no rules for players. The board marks the legal moves, and the "
    "adviser says why a move is good or bad.\n\n"
    f"Rules can be written in a file beside the sheet, whose name ends in {SUFFIX}."
)

_HEADING = 10  # words at most
_RESOURCES = files("tandem.resources")


@dataclass(frozen=True)
class Entry:
    """The defaults serve a game that nobody has tuned."""

    name: str
    title: str
    summary: str
    source: str | None  # module:attribute of its `Rules`, unless a rule sheet is its source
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
    weights: str | None = None  # the hash of those in resources/weights that `learned` takes
    learned_levels: tuple[int, ...] = ()  # the simulations of `learned` at levels 9 and 10
    # Without weights: what `learned` really scores after a playout mean of 0, 10 and so on to 100.
    playout_scores: tuple[float, ...] = ()
    # For the referee: the part of the network's log-odds that players of level 3 make good.
    practical_slope: float = 1.0
    evolvable: bool = False  # whether its rules have evaluation features
    reasons: str | None = None  # module:attribute of the function that gives its own reasons
    description: str | None = None  # plain text, for a game that Tandem has no page on

    @property
    def rules_text(self) -> str:
        """The rules for players, in Markdown."""
        if self.description is None:
            return _RESOURCES.joinpath("rules", f"{self.name}.md").read_text("utf-8")
        return _as_markdown(self.description)

    # The same in the language that is spoken, for showing only.

    @property
    def local_title(self) -> str:
        return tr(self.title)

    @property
    def local_summary(self) -> str:
        return tr(self.summary)

    @property
    def local_sides(self) -> tuple[str, ...]:
        return tuple(tr(side, SIDE) for side in self.sides)

    @property
    def local_rules(self) -> str:
        plain = self.description
        return tr_text(self.rules_text) if plain is None else _as_markdown(tr_text(plain))


def _as_markdown(plain: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", re.sub(r"(?m)^[ \t]+", "", plain))


@functools.cache
def entries() -> dict[str, Entry]:
    """The built-in games, and then those of other packages."""
    table = tomllib.loads(_RESOURCES.joinpath("games.toml").read_text("utf-8"))
    known = {
        name: Entry(name, **row | {k: tuple(v) for k, v in row.items() if isinstance(v, list)})
        for name, row in table.items()
    }
    for point in sorted(importlib.metadata.entry_points(group=PLUG_INS), key=lambda p: p.name):
        name = re.sub("[ _]", "-", point.name.lower())
        metadata = point.dist.metadata.json if point.dist else {}
        summary = str(metadata.get("summary") or "A game from another package.")
        about = str(metadata.get("description") or summary)
        known.setdefault(name, Entry(name, _title(name), summary, point.value, description=about))
    return known


def entry(name: str) -> Entry:
    """Of a game that is built in, or from a package."""
    if name in entries():
        return entries()[name]
    if is_sheet_name(name):
        raise UnknownGameError(
            f"the rule sheet {name} is not known here: give the path of its file"
        )
    names = [*entries(), *SHIPPED]
    close = difflib.get_close_matches(name[:40], names, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the games are {', '.join(names)}"
    sheets = ", or a rule sheet's FILE.kif" * (not close)
    raise UnknownGameError(f"unknown game {name[:40]!r}: {hint}{sheets}")


def _title(name: str) -> str:
    return name.replace("-", " ").title()


@functools.lru_cache(maxsize=256)
def sheet_entry(sheet: RuleSheet) -> Entry:
    try:
        rules, look = syntax.read_rules(sheet.text), look_of(sheet.text)
        roles = logic.roles_of(rules)
        logic.checked(rules)
        if unknown := {*look.owners.values(), *look.borders.values()} - {*roles}:
            raise refusal(f"{min(unknown):.40} is no role: they are {' and '.join(roles)}")
    except SheetError as error:
        raise SheetError(error.cause, error.line, sheet.origin) from None
    return Entry(
        sheet.name,
        " ".join(look.title.split())[:60] or _title(sheet.name.partition("@")[0]),
        " ".join(look.summary.split())[:200] or SHEET_SUMMARY,
        None,
        roles,
        "sheet",
        notation="written as in the rule sheet, such as (drop 4), or as the window shows it",
        description=look.rules or _rules_in(sheet.text),
    )


def _rules_in(sheet: str) -> str:
    """The comment at the top, unless it is a mere heading or about the sheet's history."""
    top = itertools.takewhile(lambda line: line[:1] in (";", "%"), sheet.lstrip().split("\n"))
    comment = "\n".join(line.strip(";%* \t") for line in top).strip()
    history = re.search(r"(?i)bug|version|revis|adapt|@|\bgdl\b|\d/\d", comment)
    wins = re.search(r"(?i)\b(wins?|winner|loses|(goal|aim|object) is)\b", comment)
    if wins or (len(comment.split()) > _HEADING and not history):
        return comment
    return NO_RULES
