"""Writing a protocol as commented TOML, keeping the comments of the file that it replaces."""

import contextlib
import textwrap
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from tandem.games._core.state import Game
from tandem.studies._common.errors import FileError, ProtocolError
from tandem.studies._common.toml.shape import Shape, shape_of
from tandem.studies._common.toml.syntax import plain_key
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._protocol.model import FORMAT, Protocol
from tandem.studies._protocol.reading import table_of, well_formed

_WIDTH = 98
_HEADER = "A Tandem study. Edit it here or in the window, then test it with `tandem study check`."


def to_toml(protocol: Protocol, previous: str | None = None, sheets: Sequence[Game] = ()) -> str:
    """`previous` is the text that `protocol` was edited from. Only what changed is rewritten."""
    if previous is not None:
        with contextlib.suppress(FileError, ProtocolError, TOMLKitError, ValueError):
            document = tomlkit.parse(previous)
            _update(document, _read(previous, sheets), protocol)
            # An unusual layout can defeat the update. The content then matters more.
            if _read(text := tomlkit.dumps(document), sheets) == protocol:
                return text
    document = tomlkit.document()
    _comment(document, _HEADER)
    document.add("format", FORMAT)
    _fill(document, protocol, explain=True)
    return tomlkit.dumps(document)


def _read(text: str, sheets: Sequence[Game]) -> Protocol:
    return well_formed(table_of(text, "the protocol"), "the protocol", sheets)


def _comment(table: Any, text: str) -> None:
    for line in textwrap.wrap(text, _WIDTH):
        table.add(tomlkit.comment(line))


def _fill(table: Any, section: TomlSection, explain: bool) -> None:
    """With `explain`, every key appears under its comment. Without, only what is not a default."""
    for key, field in type(section).model_fields.items():
        shape, value = shape_of(field), getattr(section, key)
        if shape.section:
            if value:
                table.add(key, _tables(value, field.description, explain))
        elif explain:
            words = f"Options: {', '.join(shape.words)}." if shape.words else ""
            if comment := f"{field.description or ''} {words}".strip():
                table.add(tomlkit.nl())
                _comment(table, comment)
            if value is None:
                _comment(table, f"{key} = …")
            else:
                table.add(key, _item(value, shape))
        elif value != field.default:
            table.add(key, _item(value, shape))


def _tables(value: Any, description: str | None = None, explain: bool = False) -> Table | AoT:
    if isinstance(value, TomlSection):
        table = tomlkit.table()
        _comment(table, description or "")
        _fill(table, value, explain)
        return table
    tables = tomlkit.aot()
    for index, item in enumerate(value):
        first = explain and index == 0
        tables.append(_tables(item, description if first else None, first))
    return tables


def _item(value: Any, shape: Shape) -> Any:
    if "game" in shape.marks:
        value = tuple(map(str, value)) if shape.depth else str(value)
    if shape.depth == 2 and len(value) == 1:
        value = value[0]
    if isinstance(value, tuple):
        array = tomlkit.array()
        array.extend(list(item) if isinstance(item, tuple) else item for item in value)
        return array.multiline(len(array.as_string()) > _WIDTH - 18)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(f"{value}\n", multiline=True)
    return value


def _update(table: Any, old: TomlSection, new: TomlSection) -> None:
    spelling = {plain_key(key): key for key in table}
    for name, field in type(new).model_fields.items():
        before, after = getattr(old, name), getattr(new, name)
        key, shape = spelling.get(name, name), shape_of(field)
        if before == after:
            continue
        if after is None or (shape.section and not after):
            del table[key]
        elif not shape.section:
            table[key] = _item(after, shape)
        elif isinstance(table.get(key), Table | OutOfOrderTableProxy):
            _update(table[key], before, after)
        elif isinstance(table.get(key), AoT):
            _update_list(table[key], before, after)
        else:
            table[key] = _tables(after)


def _update_list(tables: AoT, before: Any, after: Any) -> None:
    """An entry keeps its comments if it keeps its name, or is renamed in its place."""
    old_names, new_names = [item.name for item in before], {item.name for item in after}
    kept: list[Any] = []
    for place, item in enumerate(after):
        renamed = place < len(before) and old_names[place] not in new_names
        source = old_names.index(item.name) if item.name in old_names else place
        if item.name in old_names or renamed:
            _update(tables[source], before[source], item)
            kept.append(tables[source])
        else:
            kept.append(_tables(item))
    if len(kept) != len(tables) or any(a is not b for a, b in zip(kept, tables, strict=True)):
        tables.clear()
        for table in kept:
            tables.append(table)
