"""An experimenter's own adviser in a file, which runs once they have allowed that very text."""

import hashlib
import json
import re
from pathlib import Path

from tandem.engine._advice.interface import Adviser
from tandem.engine._players.kinds import new_adviser
from tandem.engine._players.plugins import adviser_from
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game
from tandem.studies._common.errors import CodeError, FileError
from tandem.studies._common.folders import data_folder, default_path
from tandem.studies._common.own_code import load_function
from tandem.studies._common.reading import read_text
from tandem.studies._common.writing import write_text

OWN = "own"  # the kind of its spec
_ALLOWED = "allowed/{}.json"  # in the data folder, by hash


def hash_of(file: Path) -> str:
    """Of its text, so that line endings make no difference."""
    return hashlib.sha256(read_text(file, "adviser").encode()).hexdigest()


def allow(file: Path) -> str:
    """Returns its hash."""
    if file.suffix.lower() != ".py":
        raise FileError(f"{file} is not a Python file: name the one that holds the adviser")
    sha256 = hash_of(file)
    write_text(default_path(_ALLOWED.format(sha256)), json.dumps(str(file.resolve())))
    return sha256


def own_spec(code: str, sha256: str, options: str) -> PlayerSpec:
    parameters = {"code": code, "sha256": sha256} | ({"options": options} if options else {})
    return PlayerSpec(OWN, 1, parameters, code)


def allowed_file(code: str, sha256: str) -> Path:
    (name, _, made_by), note = code.rpartition(":"), data_folder() / _ALLOWED.format(sha256)
    if not note.is_file():
        raise CodeError(
            f"{name} has not been allowed to run on this computer as it now is: read it, and then "
            f"run `tandem study allow {name}`"
        )
    file = Path(json.loads(read_text(note, "permission")))
    if not (file.is_file() and hash_of(file) == sha256):
        raise CodeError(
            f"{file} has changed or moved: put back the text with the hash {sha256[:12]}, and run "
            "`tandem study allow` on it"
        )
    if not re.search(rf"\b{re.escape(made_by)}\b", read_text(file, "adviser")):
        raise CodeError(f"{name} has no class named {made_by}")
    return file


def load_adviser(spec: PlayerSpec, game: Game) -> Adviser:
    """Of any kind, in this process."""
    if spec.kind != OWN:
        return new_adviser(spec, game)
    code = spec.parameters["code"]
    file = allowed_file(code, spec.parameters["sha256"])
    made_by = load_function(f"{file.name}:{code.rpartition(':')[2]}", str(file.parent))
    return adviser_from(made_by, code, spec.parameters.get("options", ""), game)
