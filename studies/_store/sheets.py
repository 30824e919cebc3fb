"""A database keeps each rule sheet that it names, so that it stands without the file."""

from sqlite_utils import Database

from tandem.games._sheet import shelf


def keep_sheets(db: Database, mentioning: str) -> None:
    known = shelf.known()
    for name in set(shelf.NAME.findall(mentioning)) & known.keys():
        db.execute("INSERT OR IGNORE INTO sheets VALUES (?, ?)", [name, known[name]])


def adopt_sheets(db: Database) -> None:
    for name, text in db.execute("SELECT name, text FROM sheets"):
        shelf.adopt(name, text)
