"""From what a developer typed to its adapter."""

import importlib
import sys
from pathlib import Path
from typing import Any

from tandem.studies._batch.adapters.interface import Adapter, GameSpec
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe, file_of, load_function

PROGRAM = "exec"
_LIBRARIES = {"gym": "gymnasium", "pettingzoo": "pettingzoo", "openspiel": "pyspiel"}
_PACKAGES = {"gym": "gymnasium", "pettingzoo": "pettingzoo", "openspiel": "open-spiel"}


def kind_of(name: str) -> str:
    """A prefix such as "gym", or else "class", "sheet" or "native"."""
    prefix, colon, _ = name.partition(":")
    if colon and prefix.lower() in (*_LIBRARIES, PROGRAM):
        return prefix.lower()
    if ".py" in (Path(name).suffix.lower(), Path(name.rpartition(":")[0]).suffix.lower()):
        return "class"
    return "sheet" if name.lower().endswith((".kif", ".gdl", ".hrf")) else "native"


def open_game(spec: GameSpec) -> Adapter:
    kind = kind_of(spec.name)
    if kind in _LIBRARIES:
        try:
            importlib.import_module(_LIBRARIES[kind])
        except ImportError as error:
            raise CodeError(
                f"{spec.name} needs {_PACKAGES[kind]} ({error}): install it, or in a hunt give "
                "--python with a Python that has it"
            ) from None
    module = {"class": "own_class", PROGRAM: "terminal"}.get(kind, kind)
    module = {"gym": "environments", "pettingzoo": "environments"}.get(module, module)
    adapter: Adapter = importlib.import_module(f"{__package__}.{module}").adapter_for(spec)
    return adapter


def imported(text: str) -> Any:
    """As `load_function`, but by an ordinary import.

    The file can then be part of a package, and is the same module to all that import it.
    """
    path, name = file_of(text, ".").absolute(), text.rpartition(":")[2]
    root, parts = path.parent, [path.stem]
    while (root / "__init__.py").is_file() and root != root.parent:
        root, parts = root.parent, [root.name, *parts]
    dotted = ".".join(parts)
    taken = getattr(sys.modules.get(dotted), "__file__", None) not in (None, str(path))
    if taken or parts[0] in sys.stdlib_module_names or not path.is_file() or "." in path.stem:
        return load_function(text, ".")
    sys.path[:0] = [str(root), str(path.parent)]
    try:
        module = importlib.import_module(dotted)
    except (Exception, SystemExit) as error:
        raise CodeError(f"cannot load {text}: {': '.join(describe(error))}") from None
    if not callable(found := getattr(module, name, None)):
        raise CodeError(f"cannot load {text}: {path.name} has no function or class named {name!r}")
    return found
