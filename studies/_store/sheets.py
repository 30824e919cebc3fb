"""A database keeps each rule sheet that it names, so that it stands without the file."""

from collections.abc import Iterable

from sqlite_utils import Database

from tandem.games._core.state import Game
from tandem.games._gdl.source import named_sheet


def keep_sheets(db: Database, games: Iterable[Game]) -> None:
    sheets = [(game.name, game.sheet.text) for game in games if game.sheet]
    db.conn.executemany("INSERT OR IGNORE INTO sheets VALUES (?, ?)", sheets)


def stored_sheets(db: Database) -> tuple[Game, ...]:
    rows = db.execute("SELECT name, text FROM sheets")
    return tuple(Game(name, named_sheet(name, text)) for name, text in rows)


def stored_game(db: Database, name: str) -> Game:
    """It may be one that cannot be played here, if its package has been removed."""
    row = db.execute("SELECT text FROM sheets WHERE name = ?", [name]).fetchone()
    return Game(name, row and named_sheet(name, row[0]))
