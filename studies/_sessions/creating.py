"""Starting a new protocol file."""

import itertools
import os
import unicodedata
from pathlib import Path

from tandem.engine._mcts.settings import Budget
from tandem.studies._common.errors import FileError
from tandem.studies._common.folders import has_study_db
from tandem.studies._common.toml.values import MAX_NAME, name_words
from tandem.studies._common.writing import encoded, free_name, write_bytes, write_text
from tandem.studies._protocol.linking import unlinked
from tandem.studies._protocol.model import Protocol
from tandem.studies._protocol.presets import preset, resource
from tandem.studies._protocol.reading import validate
from tandem.studies._protocol.writing import to_toml


def create(file: Path, key: str, seconds: float | None = None) -> Protocol:
    """The study takes its name from the file, which must not exist yet.

    A name that has a database already is numbered, or the new study would join the old one.
    """
    if os.path.lexists(file):
        raise FileError(f"{file} already exists: choose another name, or delete it first")
    if seconds is not None:
        Budget(seconds=seconds)
    words = name_words(unicodedata.normalize("NFC", file.stem.lower()))
    stem = "-".join(words)[: MAX_NAME - 4] or key
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    name = next(name for name in names if not has_study_db(name))
    table = preset(key, name, seconds)
    for trials in table.get("trials", {}).values():
        content = encoded(resource(trials["positions"]).read_text("utf-8"))
        copy = free_name(file.with_name(f"{file.stem}-positions.csv"), content)
        write_bytes(copy, content)
        trials["positions"] = copy.name
    protocol = validate(table)
    write_text(file, unlinked(to_toml(protocol)))
    return protocol
