"""Writing a protocol as commented TOML, keeping the comments of the file that it replaces."""

import contextlib
import textwrap
from collections.abc import Sequence
from typing import Any, cast

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from tandem.games._core.state import Game
from tandem.studies._common.errors import FileError, ProtocolError
from tandem.studies._common.toml.shape import Shape, shape_of
from tandem.studies._common.toml.syntax import key_of, plain_key
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._protocol.model import FORMAT, FrozenProtocol, Protocol
from tandem.studies._protocol.reading import table_of, well_formed

_WIDTH = 98
_NEEDLESS = ("opponent", "adviser")  # to a study that does not give them
_HEADER = "A Tandem study. Edit it here or in the window, then test it with `tandem study check`."


def to_toml(
    protocol: FrozenProtocol, previous: str | None = None, sheets: Sequence[Game] = ()
) -> str:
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


def _fill(table: Any, section: TomlSection, explain: bool, named: bool = False) -> None:
    """With `explain`, every key appears under its comment. Without, only what is not a default."""
    for key, field in type(section).model_fields.items():
        shape, value = shape_of(field), getattr(section, key)
        if "linked" in shape.marks:
            if value:
                table.add(key, _item(value, shape))
        elif key == "name" and named:
            continue
        elif shape.section:
            if value and (key in section.model_fields_set or key not in _NEEDLESS):
                table.add(key, _tables(value, shape, field.description, explain))
        elif explain:
            words = f"Options: {', '.join(shape.words)}." if shape.words else ""
            if comment := f"{field.description or ''} {words}".strip():
                table.add(tomlkit.nl())
                _comment(table, comment)
            if value is None or ("blank" in shape.marks and not value):
                _comment(table, f"{key} = …")
            else:
                table.add(key, _item(value, shape))
        elif value != field.default:
            table.add(key, _item(value, shape))


def _tables(
    value: Any, shape: Shape, description: str | None = None, explain: bool = False
) -> Table | AoT:
    named = "named" in shape.marks
    if isinstance(value, TomlSection):
        table = tomlkit.table()
        _comment(table, description or "")
        _fill(table, value, explain, named)
        return table
    tables: Any = tomlkit.table(is_super_table=True) if named else tomlkit.aot()
    for index, item in enumerate(value):
        first = explain and index == 0
        entry = _tables(item, shape, description if first else None, first)
        tables.append(*[item.name] * named, entry)
    return cast("Table | AoT", tables)


def _item(value: Any, shape: Shape) -> Any:
    if shape.section:  # rows of positions
        rows = tomlkit.array()
        rows.extend(row.model_dump(mode="json", exclude_defaults=True) for row in value)
        return rows.multiline(True)
    if "game" in shape.marks:
        value = tuple(map(str, value)) if shape.depth else str(value)
    if (shape.depth == 2 or "cells" in shape.marks) and len(value) == 1:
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
        elif not shape.section or "linked" in shape.marks:
            table[key] = _item(after, shape)
        elif "named" in shape.marks and isinstance(table.get(key), Table | OutOfOrderTableProxy):
            _update_named(table[key], before, after, shape)
        elif isinstance(table.get(key), Table | OutOfOrderTableProxy):
            _update(table[key], before, after)
        elif isinstance(table.get(key), AoT):
            _update_list(table[key], before, after, shape)
        else:
            table[key] = _tables(after, shape)


def _update_named(tables: Any, before: Any, after: Any, shape: Shape) -> None:
    old, new = ({item.name: item for item in items} for items in (before, after))
    for name in old.keys() - new.keys():
        del tables[key_of(tables, name)]
    for name, item in new.items():
        if name in old:
            _update(tables[key_of(tables, name)], old[name], item)
        else:
            tables[name] = _tables(item, shape)


def _update_list(tables: AoT, before: Any, after: Any, shape: Shape) -> None:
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
            kept.append(_tables(item, shape))
    if len(kept) != len(tables) or any(a is not b for a, b in zip(kept, tables, strict=True)):
        tables.clear()
        for table in kept:
            tables.append(table)
