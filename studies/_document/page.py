"""Writing a report as one HTML file that needs nothing else, with its figures in a folder."""

import base64
import contextlib
import json
import re
from importlib.resources import files
from pathlib import Path

import jinja2

from tandem.studies._document.figures import draw
from tandem.studies._document.model import Document, Plot
from tandem.studies._files import PAGE, check_target, make_folder, replacing, write_text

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
    _replace_figures(folder, drawings)
    return [folder / name for name in drawings]


def _replace_figures(folder: Path, drawings: dict[str, bytes]) -> None:
    """A figure of an earlier report would pass for a current one. Nobody else's file is touched."""
    with contextlib.suppress(OSError, ValueError, TypeError):
        earlier = set(json.loads((folder / _LISTING).read_text("utf-8")))
        for file in folder.iterdir():
            if file.name in earlier and file.name not in drawings:
                file.unlink()
    if drawings:
        make_folder(folder)
        for name, content in drawings.items():
            with replacing(folder / name) as target:
                target.write(content)
        write_text(folder / _LISTING, json.dumps(list(drawings)))
