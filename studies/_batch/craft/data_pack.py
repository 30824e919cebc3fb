"""Reading the recipes of a Minecraft data pack: a folder, a zip file, or the game's own jar."""

import contextlib
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tandem.games._crafting.book import Bag, Recipe
from tandem.studies._common.errors import FileError
from tandem.studies._common.words import counted, listed

MAX_FILES, MAX_BYTES = 50_000, 1_000_000  # of recipes and tags, and in each

# The folders lost their plural in version 1.21.
_FILE = re.compile(r"(?:.*/)?data/([^/]+)/(recipe|tags/item)s?/(.+)\.json")
_SHAPED, _SHAPELESS = "crafting_shaped", "crafting_shapeless"
# The game's code leaves these behind, and no pack says so.
_CONTAINERS = dict.fromkeys(("milk_bucket", "water_bucket", "lava_bucket"), "bucket")
_CONTAINERS |= dict.fromkeys(("honey_bottle", "dragon_breath"), "glass_bottle")
_MALFORMED = (AttributeError, KeyError, TypeError, ValueError, RecursionError)

_Choice = tuple[str, ...]  # the ids that will do for one cell


def _root(path: Path) -> Path:
    return path.parent if path.name == "pack.mcmeta" or path.name == "data" else path


def is_data_pack(path: Path) -> bool:
    if path.suffix.lower() in (".zip", ".jar") and path.is_file():
        return True
    root = _root(path)
    return (root / "pack.mcmeta").is_file() or any(root.glob("data/*/recipe*/"))


def _id(text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= 200:
        raise ValueError
    return text if ":" in text else f"minecraft:{text}"


def _result(entry: Any) -> tuple[str, Any]:
    """What a recipe makes, and its count."""
    result = {"id": entry["result"]} if isinstance(entry["result"], str) else entry["result"]
    return _id(result.get("id", result.get("item"))), result.get("count", 1)


def _contents(path: Path) -> Iterator[tuple[str, bytes]]:
    with contextlib.ExitStack() as stack:
        archive = stack.enter_context(zipfile.ZipFile(path)) if path.is_file() else None
        inside = (file.relative_to(path).as_posix() for file in path.glob("data/**/*.json"))
        # macOS leaves a hidden twin of each file in a zip.
        names = [n for n in (archive.namelist() if archive else inside) if "/._" not in n]
        if len(names := sorted(filter(_FILE.fullmatch, names))) > MAX_FILES:
            raise FileError(f"{path} has more than {MAX_FILES:,} recipes and tags")
        for name in names:
            with archive.open(name) if archive else (path / name).open("rb") as stream:
                yield name, stream.read(MAX_BYTES + 1)


class DataPack:
    def __init__(self, path: Path) -> None:
        self._path = path = _root(path)
        self.name = path.resolve().name
        self._files: dict[str, dict[str, tuple[str, Any]]] = {"recipe": {}, "tags/item": {}}
        self._unsupported, self._missing = Counter[str](), set[str]()
        self._made_otherwise = set[str]()
        try:
            for name, content in _contents(path):
                self._add(name, content)
        except (OSError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise FileError(f"cannot read the data pack {path}: {error}") from None
        by_id = [one for file in self._files["recipe"].values() for one in self._read(*file)]
        if not by_id:
            raise FileError(" ".join([f"{path} has no crafting recipe.", *self.warnings]))
        self.recipes = _named(by_id)
        self.made_otherwise = frozenset(
            name
            for (product, _), (name, _) in zip(by_id, self.recipes, strict=True)
            if product in self._made_otherwise
        )

    @property
    def warnings(self) -> Iterator[str]:
        if kinds := self._unsupported:
            each = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common(8))
            yield (
                f"Skipped {counted(kinds.total(), 'recipe')} of kinds that are not supported: "
                f"{each}{', and others' * (len(kinds) > 8)}."
            )
        if missing := sorted(self._missing):
            yield (
                f"The pack lacks {counted(len(missing), 'tag')}, such as {listed(missing[:3])}. "
                "Each stands as one item, whose name begins with any_."
            )

    def _add(self, name: str, content: bytes) -> None:
        space, kind, rest = _FILE.findall(name)[0]
        if len(content) > MAX_BYTES:
            raise FileError(f"{self._path / name} is larger than {MAX_BYTES:,} bytes")
        try:
            self._files[kind][f"{space}:{rest}"] = name, json.loads(content)
        except (ValueError, RecursionError) as error:
            raise FileError(f"{self._path / name} is not JSON: {error}") from None

    def _read(self, name: str, entry: Any) -> list[tuple[str, Recipe]]:
        try:
            kind = entry.get("type", "without a type").removeprefix("minecraft:")
            if kind not in (_SHAPED, _SHAPELESS):
                self._unsupported[kind[:60]] += 1
                with contextlib.suppress(*_MALFORMED):  # some kinds name no result
                    self._made_otherwise.add(_result(entry)[0])
                return []
            return list(self._recipes(entry, kind == _SHAPED))
        except _MALFORMED:
            raise FileError(
                f"{self._path / name} needs a result with a count from 1 to 1,000, and either "
                "ingredients or a pattern with a key, each of them an item or a tag that has some"
            ) from None

    def _recipes(self, entry: Any, shaped: bool) -> Iterator[tuple[str, Recipe]]:
        """As many as it takes for each item of each tag to be used once."""
        marks = "".join(entry["pattern"]).replace(" ", "") if shaped else ""
        cells = [entry["key"][mark] for mark in marks] if shaped else list(entry["ingredients"])
        choices = Counter(self._choice(cell, ()) for cell in cells)
        product, count = _result(entry)
        if type(count) is not int or not 1 <= count <= 1000 or not all(choices):
            raise ValueError
        for number in range(max(map(len, choices))):
            needs = Counter(one[number % len(one)] for one in choices.elements())
            left = (_CONTAINERS.get(item.removeprefix("minecraft:")) for item in needs.elements())
            yield (
                product,
                Recipe(needs, Counter({product: count}) + Counter(map(_id, filter(None, left)))),
            )

    def _choice(self, cell: Any, within: tuple[str, ...]) -> _Choice:
        if isinstance(cell, list):
            return tuple(dict.fromkeys(one for part in cell for one in self._choice(part, within)))
        if isinstance(cell, dict):
            optional = cell.get("required") is False
            cell = f"#{cell['tag']}" if "tag" in cell else cell.get("item", cell.get("id"))
            if optional and cell.startswith("#") and _id(cell[1:]) not in self._files["tags/item"]:
                return ()
        if not cell.startswith("#"):
            return (_id(cell),)
        if (tag := _id(cell[1:])) not in self._files["tags/item"]:
            self._missing.add(tag)
            return (tag.replace(":", ":any_", 1),)
        name, entry = self._files["tags/item"][tag]
        if tag in within or not (isinstance(entry, dict) and isinstance(entry.get("values"), list)):
            raise FileError(
                f"{self._path / name} needs a list of values that is not part of itself"
            )
        return self._choice(entry["values"], (*within, tag))


def _named(recipes: list[tuple[str, Recipe]]) -> list[tuple[str, Recipe]]:
    """An id loses its namespace, unless another one has the same name."""
    ids = {item for _, one in recipes for item in one.needs + one.gives}
    shared = Counter(item.partition(":")[2] for item in ids)

    def name(item: str) -> str:
        space, _, rest = item.partition(":")
        return rest if space == "minecraft" or shared[rest] == 1 else item

    def bag(counts: Bag) -> Bag:
        return Counter({name(item): count for item, count in counts.items()})

    return [(name(product), Recipe(bag(one.needs), bag(one.gives))) for product, one in recipes]
