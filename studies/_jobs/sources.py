"""A digest that tells installations of Tandem apart. Many commits share one version number."""

import hashlib
import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

_PACKAGES = ("app", "engine", "games", "resources", "studies")


def digest_of(packages: Mapping[str, Path]) -> str:
    """The same wherever they are installed, and whatever line endings git gave them."""
    sources = {
        f"{name}/{file.relative_to(folder).as_posix()}": file
        for name, folder in packages.items()
        for pattern in ("[!.]*.py", "[!.]*.toml")
        for file in folder.rglob(pattern)
    }
    digest = hashlib.sha256()
    for name, file in sorted(sources.items()):
        digest.update(b"\n".join([os.fsencode(name), *file.read_bytes().splitlines(), b"\0"]))
    return digest.hexdigest()[:12]


# Taken once: a process that outlives an upgrade still runs the old code.
DIGEST = digest_of({name: Path(str(files(f"tandem.{name}"))) for name in _PACKAGES})
