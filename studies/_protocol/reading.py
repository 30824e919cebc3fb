"""Reading a protocol, and saying exactly what is wrong with one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tandem.games._core.state import Game
from tandem.studies._common.errors import ProtocolError, StoreError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml import syntax
from tandem.studies._common.toml.partial import sound_part
from tandem.studies._protocol.faults import faults, table_faults
from tandem.studies._protocol.linking import linked
from tandem.studies._protocol.model import (
    FORMAT,
    MAX_COMPUTERS,
    FrozenProtocol,
    LabSection,
    Protocol,
)
from tandem.studies._protocol.named_tables import as_lists


def load(path: Path) -> Protocol:
    text, sheets = linked(path)
    return parse(text, str(path), tuple(sheets))


def parse(text: str, origin: str = "the protocol", sheets: Sequence[Game] = ()) -> Protocol:
    """`sheets` are those that the text may name."""
    return validate(table_of(text, origin), origin, sheets)


def validate(
    table: dict[str, Any], origin: str = "the protocol", sheets: Sequence[Game] = ()
) -> Protocol:
    protocol = well_formed(table, origin, sheets)
    if problems := faults(protocol):
        raise ProtocolError(origin, problems)
    return protocol


def well_formed(table: dict[str, Any], origin: str, sheets: Sequence[Game] = ()) -> Protocol:
    """Each value is of the right kind, but they may not fit together."""
    try:
        return Protocol.model_validate(as_lists(table), context=sheets)
    except ValidationError:
        raise ProtocolError(origin, table_faults(table, sheets)) from None


def named_roster(path: Path) -> tuple[str, int]:
    """Its file, if any, and the number of computers, from a protocol that may have faults."""
    table = table_of(read_text(path, "protocol"), str(path))
    lab = sound_part(LabSection, table.get("lab"))
    return getattr(lab, "roster", ""), getattr(lab, "computers", MAX_COMPUTERS)


def thaw(content: str, sheets: Sequence[Game] = ()) -> FrozenProtocol:
    """The protocol that a database holds."""
    try:
        return FrozenProtocol.model_validate_json(content, context=sheets)
    except ValidationError as error:
        raise StoreError("a stored protocol is damaged, or a newer Tandem wrote it") from error


def table_of(text: str, origin: str) -> dict[str, Any]:
    return syntax.table_of(text, origin, FORMAT)
