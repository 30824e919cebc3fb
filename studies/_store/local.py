"""What a database remembers for the computer that it is on. A merge never copies it."""

from typing import Literal

from sqlite_utils import Database

Key = Literal[
    "protocol_path", "protocol_text", "computer", "computers", "rewrite_due", "shared_folder",
    "shared_token",
]  # fmt: skip


def recall(db: Database, key: Key) -> str | None:
    row = db.execute("SELECT value FROM local WHERE key = ?", [key]).fetchone()
    return row[0] if row else None


def remember(db: Database, key: Key, value: str | None) -> None:
    if value is None:
        db.execute("DELETE FROM local WHERE key = ?", [key])
    elif value != recall(db, key):
        db.execute("INSERT OR REPLACE INTO local VALUES (?, ?)", [key, value])
