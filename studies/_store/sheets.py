"""A database keeps each rule sheet that it names, so that it stands without the file."""

from sqlite_utils import Database

from tandem.games._gdl import source


def keep_sheets(db: Database, mentioning: str) -> None:
    known = source.known()
    for name in set(source.NAME.findall(mentioning)) & known.keys():
        db.execute("INSERT OR IGNORE INTO sheets VALUES (?, ?)", [name, known[name]])


def adopt_sheets(db: Database) -> None:
    for name, text in db.execute("SELECT name, text FROM sheets"):
        source.adopt(name, text)
