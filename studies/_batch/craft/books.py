"""Recipe books: Tandem's own, a TOML file, a folder of minecraft-data, or a data pack."""

import hashlib
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from tandem.engine._common.errors import SettingsError
from tandem.games._crafting.book import Bag, CraftingRules, Recipe
from tandem.studies._batch.craft.data_pack import DataPack, is_data_pack
from tandem.studies._batch.craft.minecraft import UNKNOWN, find_file, read_folder
from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.problems import checked
from tandem.studies._common.toml.syntax import key_of, plain_key, table_of
from tandem.studies._common.toml.values import Listed, TextLine, TomlSection, Whole
from tandem.studies._common.words import suggest

FORMAT = 1
MAX_COUNT = 1000


def item_name(text: str) -> str:
    return plain_key(text).removeprefix("minecraft:")


def _counts(value: Any) -> Any:
    """A list will do for one of each."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        value = Counter(value)
    if not isinstance(value, dict):
        raise ValueError("must be like { sugar = 2, egg = 1 }")
    for name, count in value.items():
        if type(count) is not int or not 1 <= count <= MAX_COUNT:
            raise ValueError(f"{name[:40]} must be a whole number from 1 to {MAX_COUNT:,}")
    return {item_name(name): count for name, count in value.items()}


ItemName = Annotated[TextLine, Field(min_length=1, max_length=100), AfterValidator(item_name)]
Counts = Annotated[dict[str, int], BeforeValidator(_counts)]
_Names = Annotated[tuple[ItemName, ...], Listed]


class _Entry(TomlSection):
    makes: ItemName
    count: Whole = Field(default=1, ge=1, le=MAX_COUNT)
    needs: Counts = Field(min_length=1, max_length=30)
    leaves: Counts = Field(default={})
    tools: _Names = Field(default=(), max_length=10)
    stations: _Names = Field(default=(), max_length=10)


class _File(TomlSection):
    recipes: tuple[_Entry, ...] = Field(min_length=1, max_length=10_000)
    raw: _Names = Field(default=(), max_length=10_000)
    gathering: dict[ItemName, _Names] = Field(default={}, max_length=10_000)
    reach: Whole = Field(default=1, ge=0, le=10)


@dataclass(frozen=True, kw_only=True)
class Book(CraftingRules):
    name: str
    skipped: int = 0  # recipes whose result is air
    raw: tuple[str, ...] = ()  # all that a world has before anything is made, if the book says
    made_otherwise: frozenset[str] = frozenset()  # by a kind of recipe that was skipped
    warnings: tuple[str, ...] = ()

    @cached_property
    def names(self) -> set[str]:
        every = (one for alternatives in self.recipes.values() for one in alternatives)
        named = {item for one in every for item in (*one.held, *one.gives, *one.stations)}
        return named.union(self.raw, self.gathering, *self.gathering.values())

    @cached_property
    def ingredients(self) -> list[str]:
        return sorted({item for one in self.recipes.values() for r in one for item in r.needs})

    @property
    def digest(self) -> str:
        return hashlib.sha256(
            repr((self.recipes, self.gathering, self.reach, self.raw)).encode()
        ).hexdigest()[:16]

    @property
    def unnamed(self) -> list[str]:
        """Ids that the recipes use and the item list lacks."""
        return sorted(n for n in {*self.recipes, *self.ingredients} if n.startswith(UNKNOWN))

    def product(self, text: str) -> str:
        """`planks` will do for `planks:5`, if the book has no plain one."""
        name = item_name(text)
        products = {item_name(product): product for product in self.recipes}
        for plain in [
            name,
            *(p for p in products if name in p.split(":")),
            name.rpartition(":")[2],
        ]:
            if plain in products:
                return products[plain]
        if name in map(item_name, self.ingredients):
            raise SettingsError(f"{name} is only an ingredient: {self.name} has no recipe for it")
        raise SettingsError(
            f"{self.name} has no recipe for {text[:40]!r}: {suggest(name, self.recipes)}"
        )


def open_book(path: Path | None) -> Book:
    if path is None:
        return _read_toml(
            Path(str(files("tandem.resources") / "crafting/book.toml")), "Tandem's book"
        )
    if path.suffix.lower() == ".toml" and not path.is_dir():
        return _read_toml(path, path.name)
    if is_data_pack(path):
        pack = DataPack(path)
        book = _book(pack.name, pack.recipes)
        return replace(book, made_otherwise=pack.made_otherwise, warnings=tuple(pack.warnings))
    folder = path.parent if path.suffix.lower() == ".json" and path.is_file() else path
    # A version that shares all its files has no folder, and only an entry in dataPaths.json.
    if not (folder.is_dir() or find_file(folder, "recipes").is_file()):
        raise FileError(
            f"{path} is neither a folder with recipes.json and items.json, nor a data pack, nor a "
            ".toml book"
        )
    return _book(folder.resolve().name, read_folder(folder))


def _read_toml(path: Path, title: str) -> Book:
    text = read_text(path, "recipe book")
    file = checked(_File, table_of(text, str(path), FORMAT), str(path))
    spelling = {item_name(name): name.strip() for name in reversed(list(_written_names(text)))}

    def spelt(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(spelling.get(name, name) for name in names))

    def bag(counts: Mapping[str, int]) -> Bag:
        return Counter(dict(zip(spelt(counts), counts.values(), strict=True)))

    def recipe(entry: _Entry) -> Recipe:
        gives = bag({entry.makes: entry.count}) + bag(entry.leaves)
        return Recipe(bag(entry.needs), gives, spelt(entry.tools), spelt(entry.stations))

    book = _book(title, ((spelt([entry.makes])[0], recipe(entry)) for entry in file.recipes))
    gathering = {spelt([item])[0]: spelt(tools) for item, tools in file.gathering.items()}
    return replace(book, gathering=gathering, reach=file.reach, raw=spelt(file.raw))


def _written_names(text: str) -> Iterator[str]:
    """Of a sound book. A developer's world knows its items only as they are spelt there."""
    table = tomllib.loads(text)
    for entry in table[key_of(table, "recipes")]:
        yield from (name for value in entry.values() for name in _names_in(value))
    for key, value in table.items():
        if plain_key(key) in ("raw", "gathering"):
            yield from _names_in(value)


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        yield from (name for part in value for name in _names_in(part))
    elif isinstance(value, str):
        yield value


def _book(name: str, entries: Iterable[tuple[str | None, Recipe]]) -> Book:
    """Shapes that take the same items are one recipe, and one that changes nothing is none."""
    recipes: dict[str, list[Recipe]] = {}
    skipped = 0
    for product, recipe in entries:
        if product is None:
            skipped += 1
        elif recipe.needs != recipe.gives and recipe not in recipes.get(product, ()):
            recipes.setdefault(product, []).append(recipe)
    if not recipes:
        raise FileError(f"{name} has no recipes" + " but for air" * bool(skipped))
    for alternatives in recipes.values():
        alternatives.sort(key=lambda one: any(item.startswith(UNKNOWN) for item in one.needs))
    return Book(recipes, name=name, skipped=skipped)
