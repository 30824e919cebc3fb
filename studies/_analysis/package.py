"""A folder for a data archive, from which a reviewer can rerun the analysis."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from string import Template

from tandem.studies._analysis.data import Data, read_data
from tandem.studies._analysis.export import ExportRows
from tandem.studies._analysis.materials import PathRemover, materials, versions
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.report import Report, report_of
from tandem.studies._analysis.terms import tables_of_tests
from tandem.studies._common.errors import FileError, StudyError
from tandem.studies._common.words import listed
from tandem.studies._common.writing import write_folder
from tandem.studies._reporting.csv_tables import ExportFormat, csv_tables_in
from tandem.studies._reporting.page import write_page
from tandem.studies._store.database import PROGRAM_VERSION, Store

_SUMS = "SHA256SUMS"


@dataclass(frozen=True)
class Packaged:
    files: list[str]
    participants: int
    warnings: list[str]


def write_package(
    store: Store, folder: Path, options: Options, progress: Callable[[int, int], None]
) -> Packaged:
    """Nothing appears until all is written. `progress` may raise to stop it."""
    _check_free(folder)
    progress(0, 1)
    data = read_data(store, replace(options, anonymous=True))
    if not data.selection.people:
        others = [kind for kind in ("pilot", "simulated") if kind in data.selection.left_out]
        hint = f": include the {listed(others)} data, with --include" * bool(others)
        raise StudyError(f"{store.path} has no participants to package{hint}")
    report, remover = report_of(data), PathRemover(data.selection.protocols)
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        _write_tables(ExportRows(store, options, shareable=True), draft / "data", remover, progress)
        write_page(remover.cleaned(report.document), draft / "report.html")
        (draft / "report-figures" / ".figures.json").unlink(missing_ok=True)
        for name, text in _texts(data, report, remover):
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())
        names = _files(draft)
        (draft / _SUMS).write_bytes(_checksums(draft).encode())
        _check_free(folder)
        write_folder(folder, draft)
    people = len(data.selection.people)
    return Packaged([*names, _SUMS], people, list(report.document.warnings))


def _write_tables(
    rows: ExportRows, folder: Path, remover: PathRemover, progress: Callable[[int, int], None]
) -> None:
    with csv_tables_in(folder, ExportFormat(shareable=True), rows.facts) as opened:
        for table, row in rows:
            opened[table].add(remover.cleaned(row))
            if table == "participants":
                progress(opened[table].rows, len(rows.selection.people))


def _texts(data: Data, report: Report, remover: PathRemover) -> Iterator[tuple[str, str]]:
    resources, document = files("tandem.resources") / "package", report.document
    stamp = f"**{document.stamp}.** " * bool(document.stamp)
    readme = Template(resources.joinpath("README.md").read_text("utf-8"))
    yield "README.md", readme.substitute(stamp=stamp, version=PROGRAM_VERSION)
    yield "analysis.R", resources.joinpath("analysis.R").read_text("utf-8")
    yield "versions.json", versions(data.selection, remover)
    yield from tables_of_tests(report, remover)
    for protocol in data.selection.protocols:
        yield from materials(protocol, remover)


def _files(folder: Path) -> list[str]:
    inside = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    return sorted(path.as_posix() for path in inside if path != Path(_SUMS))


def _checksums(folder: Path) -> str:
    """As `sha256sum --check` reads them."""
    sums = ((hashlib.sha256((folder / name).read_bytes()), name) for name in _files(folder))
    return "".join(f"{digest.hexdigest()}  {name}\n" for digest, name in sums)


def _check_free(folder: Path) -> None:
    """Only an earlier package that nobody has touched is replaced."""
    try:
        if not os.path.lexists(folder) or not any(folder.iterdir()):
            return
        sums = folder / _SUMS
        if sums.is_file() and sums.read_bytes() == _checksums(folder).encode():
            return
    except OSError as error:
        raise FileError(f"cannot write {folder}: {error.strerror}") from error
    raise FileError(f"{folder} holds files that are not an unchanged package's: name a new folder")
