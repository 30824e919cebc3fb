"""Which of a game's lines have run.

A tracer would slow the game several times. So its functions are compiled again, with a probe at the
start of each block and of each further part of an `and` or an `or`.
"""

import ast
import gc
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

_SEEN, _HIT = "_tandem_seen", "_tandem_hit"
_COMPILERS = re.compile(rb"(?m)^\s*(import|from)\s+(numba|jax|taichi|torch)\b")  # read the code


class _Probes(ast.NodeTransformer):
    def __init__(self, file: str, blocks: list[tuple[str, list[int]]]) -> None:
        self._file, self._blocks, self._inside = file, blocks, False

    def _probe(self, place: ast.AST) -> ast.expr:
        """An expression that is always true."""
        number = len(self._blocks)
        self._blocks.append((self._file, []))
        probe = ast.parse(f"{_SEEN}[{number}] or {_HIT}({number})", mode="eval").body
        for node in ast.walk(probe):
            ast.copy_location(node, place)
        return probe

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        if self._inside:
            for index, part in enumerate(node.values[1:], 1):
                node.values[index] = ast.IfExp(self._probe(part), part, ast.Constant(None))
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        outer = self._inside
        self._inside |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        super().generic_visit(node)
        for field in ("body", "orelse", "finalbody") if self._inside else ():
            if isinstance(statements := getattr(node, field, None), list):
                setattr(node, field, list(self._probed(statements)))
        self._inside = outer
        return node

    def _probed(self, statements: list[ast.stmt]) -> Iterator[ast.stmt]:
        lines: list[int] | None = None
        for statement in statements:
            idle = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            if not idle:
                if lines is None:
                    yield ast.copy_location(ast.Expr(self._probe(statement)), statement)
                    lines = self._blocks[-1][1]
                lines.append(statement.lineno)
                if hasattr(statement, "body") or hasattr(statement, "cases"):  # it may leave
                    lines = None
            yield statement


def _codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes(constant)


def _key(code: CodeType) -> tuple[Any, ...]:
    return code.co_filename, code.co_name, code.co_firstlineno, code.co_freevars


class LineCoverage:
    def __init__(self, files: Sequence[Path]) -> None:
        self.fresh: list[int] = []  # the probes first reached since someone last emptied this
        self.modules: set[str] = set()
        self._blocks: list[tuple[str, list[int]]] = []
        probed: dict[tuple[Any, ...], CodeType] = {}
        for file in files:
            if file.suffix == ".py" and not _COMPILERS.search(source := file.read_bytes()):
                tree = _Probes(str(file), self._blocks).visit(ast.parse(source))
                module = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
                probed |= {_key(code): code for code in _codes(module) if code.co_name[0] != "<"}
        self._seen = [False] * len(self._blocks)
        for function in gc.get_objects() if probed else ():
            if type(function) is FunctionType and (code := probed.get(_key(function.__code__))):
                function.__globals__.update({_SEEN: self._seen, _HIT: self._hit})
                function.__code__ = code
                self.modules.add(function.__module__)

    def _hit(self, probe: int) -> bool:
        self._seen[probe] = True
        self.fresh.append(probe)
        return True

    def lines(self, run: bool) -> dict[str, list[int]]:
        """Those in functions, by file. A line counts as run if all of its statements were."""
        by_state: dict[bool, dict[str, set[int]]] = {
            True: defaultdict(set),
            False: defaultdict(set),
        }
        for (file, lines), seen in zip(self._blocks, self._seen, strict=True):
            by_state[seen][file].update(lines)
        missed = by_state[False]
        chosen = {f: own - missed[f] for f, own in by_state[True].items()} if run else missed
        return {file: sorted(lines) for file, lines in chosen.items() if lines}
