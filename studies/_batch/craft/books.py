"""Recipe books: Tandem's own, a TOML file, or a folder of minecraft-data."""

import hashlib
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from tandem.engine._common.errors import SettingsError
from tandem.games._crafting.book import Bag, Recipe
from tandem.studies._batch.craft.minecraft import UNKNOWN, find_file, read_folder
from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.problems import checked
from tandem.studies._common.toml.syntax import key_of, plain_key, table_of
from tandem.studies._common.toml.values import TextLine, TomlSection, Whole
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


class _Entry(TomlSection):
    makes: ItemName
    count: Whole = Field(default=1, ge=1, le=MAX_COUNT)
    needs: Counts = Field(min_length=1, max_length=30)
    leaves: Counts = Field(default={})


class _File(TomlSection):
    recipes: tuple[_Entry, ...] = Field(min_length=1, max_length=10_000)


@dataclass(frozen=True)
class Book:
    name: str
    recipes: dict[str, list[Recipe]]
    skipped: int = 0  # recipes whose result is air

    @cached_property
    def ingredients(self) -> list[str]:
        return sorted({item for one in self.recipes.values() for r in one for item in r.needs})

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.recipes).encode()).hexdigest()[:16]

    @property
    def unnamed(self) -> list[str]:
        """Ids that the recipes use and the item list lacks."""
        return sorted(n for n in {*self.recipes, *self.ingredients} if n.startswith(UNKNOWN))

    def product(self, text: str) -> str:
        """`planks` will do for `planks:5`, if the book has no plain one."""
        name = item_name(text)
        products = {item_name(product): product for product in self.recipes}
        for plain in [name, *(p for p in products if p.partition(":")[0] == name)]:
            if plain in products:
                return products[plain]
        if name in map(item_name, self.ingredients):
            raise SettingsError(f"{name} is only an ingredient: {self.name} has no recipe for it")
        raise SettingsError(
            f"{self.name} has no recipe for {text[:40]!r}: {suggest(name, self.recipes)}"
        )


def open_book(path: Path | None) -> Book:
    if path is None:
        return _book(
            "Tandem's book", _read_toml(Path(str(files("tandem.resources") / "crafting/book.toml")))
        )
    if path.suffix.lower() == ".toml" and not path.is_dir():
        return _book(path.name, _read_toml(path))
    folder = path.parent if path.suffix.lower() == ".json" and path.is_file() else path
    # A version that shares all its files has no folder, and only an entry in dataPaths.json.
    if not (folder.is_dir() or find_file(folder, "recipes").is_file()):
        raise FileError(
            f"{path} is neither a folder with recipes.json and items.json nor a .toml book"
        )
    return _book(folder.resolve().name, read_folder(folder))


def _read_toml(path: Path) -> Iterable[tuple[str, Recipe]]:
    text = read_text(path, "recipe book")
    entries = checked(_File, table_of(text, str(path), FORMAT), str(path)).recipes
    spelling = {item_name(name): name.strip() for name in reversed(list(_written_names(text)))}

    def bag(counts: Mapping[str, int]) -> Bag:
        return Counter({spelling.get(name, name): count for name, count in counts.items()})

    for entry in entries:
        gives = bag({entry.makes: entry.count}) + bag(entry.leaves)
        yield spelling.get(entry.makes, entry.makes), Recipe(bag(entry.needs), gives)


def _written_names(text: str) -> Iterator[str]:
    """Of a sound book. A developer's world knows its items only as they are spelt there."""
    table = tomllib.loads(text)
    for entry in table[key_of(table, "recipes")]:
        for value in entry.values():
            yield from map(str, value if isinstance(value, dict | list) else [value])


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
    return Book(name, recipes, skipped)
