"""Writing a report as one HTML file that needs nothing else, with its figures in a folder."""

import base64
import contextlib
import hashlib
import json
import re
from importlib.resources import files
from pathlib import Path

import jinja2

from tandem.studies._common.targets import PAGE, check_target
from tandem.studies._common.writing import free_name, make_folder, write_bytes, write_text
from tandem.studies._reporting.document import Document, Plot
from tandem.studies._reporting.figures import draw

_LISTING = ".figures.json"


def write_page(document: Document, path: Path) -> list[Path]:
    """Returns the figures' files."""
    check_target(path, *PAGE)
    folder = path.with_name(f"{path.stem}-figures")
    images: dict[int, str] = {}
    drawings: dict[str, bytes] = {}
    for block in (block for section in document.sections for block in section.blocks):
        if isinstance(block, Plot):
            drawing = draw(block, document.stamp)
            images[id(block)] = base64.b64encode(drawing.svg).decode()
            name = "-".join([f"{len(images):02}", *re.findall("[a-z0-9]+", block.name.lower())])
            drawings |= {f"{name}.svg": drawing.svg, f"{name}.pdf": drawing.pdf}
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = files("tandem.resources").joinpath("report.html").read_text("utf-8")
    page = environment.from_string(template).render(
        document=document, kind=lambda block: type(block).__name__, image=lambda b: images[id(b)]
    )
    write_text(path, page)
    return _replace_figures(folder, drawings)


def _replace_figures(folder: Path, drawings: dict[str, bytes]) -> list[Path]:
    """A figure of an earlier report would pass for a current one, so those are removed.

    Anybody else's file stays, and so does a figure that was edited: the new one is then numbered.
    """
    with contextlib.suppress(OSError, ValueError, TypeError):
        # Each name with its checksum. The listing of an older Tandem has the names alone.
        listing = json.loads((folder / _LISTING).read_text("utf-8"))
        earlier = listing if isinstance(listing, dict) else dict.fromkeys(listing)
        for file in folder.iterdir():
            if file.name in earlier and earlier[file.name] in (None, _checksum(file.read_bytes())):
                file.unlink()
    figures = {free_name(folder / name, content): content for name, content in drawings.items()}
    if figures:
        make_folder(folder)
        checksums = {file.name: _checksum(content) for file, content in figures.items()}
        write_text(folder / _LISTING, json.dumps(checksums))
        for file, content in figures.items():
            write_bytes(file, content)
    return list(figures)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
