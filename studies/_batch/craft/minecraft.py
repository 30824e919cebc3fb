"""Reading `recipes.json` and `items.json` in the format of PrismarineJS's minecraft-data."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from tandem.games._crafting.book import Bag, Recipe
from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.syntax import plain_key

UNKNOWN = "unknown_"  # and the id, for an item that the list lacks
MAX_BYTES = 20_000_000

_AIR = ("air", "minecraft:air")
_ANY_VARIANT = (None, 0, -1, 32767)
_MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError)


def read_folder(folder: Path) -> list[tuple[str | None, Recipe]]:
    """Each recipe after its product, which is None for air.

    An item with metadata, as up to version 1.12, is named like dye:4.
    """
    recipes_file, items_file = find_file(folder, "recipes"), find_file(folder, "items")
    try:
        names = {int(item["id"]): plain_key(item["name"]) for item in _load(items_file)}
    except _MALFORMED:
        raise FileError(
            f"{items_file} must be a list of items, each with an id and a name"
        ) from None
    book = _load(recipes_file)
    if not isinstance(book, dict):
        raise FileError(f"{recipes_file} must give a list of recipes for each item's id")
    recipes = []
    for key, entries in book.items():
        if isinstance(entries, dict) and "output" in entries:
            raise FileError(
                f"{recipes_file} is for Bedrock: only the folders under pc/ can be read"
            )
        try:
            recipes += [_recipe(entry, names) for entry in entries]
        except _MALFORMED:
            raise FileError(
                f"{recipes_file}: a recipe for id {key[:20]} needs a result, and an inShape or "
                "ingredients, made of ids with counts from 1 to 1,000"
            ) from None
    return recipes


def find_file(folder: Path, kind: str) -> Path:
    """A version that changed nothing has no file, and dataPaths.json says whose it uses."""
    own, root = folder / f"{kind}.json", folder.resolve().parent.parent
    if own.exists() or not (root / "dataPaths.json").is_file():
        return own
    try:
        edition, version = folder.resolve().parts[-2:]
        return Path(root, _load(root / "dataPaths.json")[edition][version][kind], own.name)
    except _MALFORMED:
        return own


def _load(path: Path) -> Any:
    try:
        return json.loads(read_text(path, "JSON file", MAX_BYTES))
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not JSON: {error}") from None


def _recipe(entry: dict[str, Any], names: dict[int, str]) -> tuple[str | None, Recipe]:
    def bag(cells: list[Any]) -> Bag:
        return sum((_cell(cell, names) for cell in cells), Counter())

    def shape(key: str) -> list[Any]:
        return [cell for row in entry.get(key) or () for cell in row]

    if not (result := bag([entry["result"]])):
        return None, Recipe(Counter(), Counter())
    needs, (product,) = bag(shape("inShape") or entry["ingredients"]), result
    if not needs:
        raise ValueError
    return product, Recipe(needs, bag([entry["result"], *shape("outShape")]))


def _cell(cell: Any, names: dict[int, str]) -> Bag:
    """It is null, an id, [id, metadata] or {id, metadata, count}."""
    if not isinstance(cell, dict):
        cell = dict(
            zip(("id", "metadata"), cell if isinstance(cell, list) else [cell], strict=False)
        )
    if cell["id"] is None or int(cell["id"]) < 0:
        return Counter()
    name, count = names.get(int(cell["id"]), f"{UNKNOWN}{int(cell['id'])}"), cell.get("count", 1)
    # Minecraft writes an empty stack as none of id 0, which some item lists leave out.
    if name in _AIR or (name, count) == (f"{UNKNOWN}0", 0):
        return Counter()
    if type(count) is not int or not 1 <= count <= 1000:
        raise ValueError
    variant = "" if cell.get("metadata") in _ANY_VARIANT else f":{int(cell['metadata'])}"
    return Counter({name + variant: count})
