"""Which source files compiled code can depend on.

numba compiles in whatever a function finds among its module's globals: other kernels, constants
and tables. Those come from the module's own file or from what it imports, and so on. An import
inside a function gives the module no global, and is not followed.
"""

import ast
import functools
import hashlib
import importlib.util
import secrets
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tandem.games._kernel import IMPORTED_AT


class _Source(NamedTuple):
    checksum: str
    imports: frozenset[str]


def reached(modules: Iterable[str]) -> set[str]:
    """These loaded modules, and all that they import from Tandem or from their own packages."""
    names = set(modules)
    packages, waiting = {"tandem", *map(_package, names)}, list(names)
    while waiting:
        new = {name for name in _source(waiting.pop()).imports if _package(name) in packages}
        waiting += new - names
        names |= new
    return names


def fingerprint(modules: Iterable[str]) -> str:
    """A digest of all the source that these modules reach."""
    checksums = [(name, _source(name).checksum) for name in sorted(reached(modules))]
    return hashlib.sha256(repr(checksums).encode()).hexdigest()


def _package(name: str) -> str:
    return name.partition(".")[0]


@functools.cache
def _source(name: str) -> _Source:
    """Where the code that runs is not known to be the file's, the checksum matches no other."""
    module, unknown = sys.modules.get(name), _Source(secrets.token_hex(), frozenset())
    if module is None:
        return unknown
    if not (file := getattr(module, "__file__", None)):
        return _Source("", frozenset()) if hasattr(module, "__path__") else unknown
    try:
        content = Path(file).read_bytes()
        # It may have been imported before the edit. A time in the future is only a wrong clock.
        if IMPORTED_AT < Path(file).stat().st_mtime <= time.time():
            return unknown
        statements = ast.parse(content).body if file.endswith(".py") else []
    except (OSError, SyntaxError):
        return unknown
    imports = (name for name in _imports(statements, module) if name in sys.modules)
    return _Source(hashlib.sha256(content).hexdigest(), frozenset(imports))


def _imports(nodes: Iterable[ast.AST], module: ModuleType) -> Iterator[str]:
    """The modules that these statements take names from, when they run as `module` is loaded."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from _origins(node, module)
        elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            yield from _imports(node.orelse, module)
        elif not isinstance(node, ast.FunctionDef | ast.expr):
            yield from _imports(ast.iter_child_nodes(node), module)


def _origins(node: ast.ImportFrom, module: ModuleType) -> Iterator[str]:
    """`from package import submodule` takes nothing from the package's own file."""
    origin = "." * node.level + (node.module or "")
    if node.level and module.__package__:
        origin = importlib.util.resolve_name(origin, module.__package__)
    for alias in node.names:
        submodule = sys.modules.get(f"{origin}.{alias.name}")
        is_submodule = submodule and getattr(sys.modules.get(origin), alias.name, None) is submodule
        yield f"{origin}.{alias.name}" if is_submodule else origin
