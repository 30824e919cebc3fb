"""A mission: the world that an agent is put in, and how it is stocked."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from tandem.engine._common.errors import SettingsError
from tandem.engine._crafting.paper import Habits, RewardPolicy
from tandem.games._crafting.book import Bag, Recipe
from tandem.games._crafting.faults import with_fault
from tandem.games._crafting.terrain import make_terrain, most_seals
from tandem.games._crafting.world import BlockWorld
from tandem.studies._batch.craft.books import Book, Counts, ItemName, item_name
from tandem.studies._batch.craft.spec import MAX_BUDGET
from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.toml.problems import checked
from tandem.studies._common.toml.syntax import table_of
from tandem.studies._common.toml.values import Listed, Number, TomlSection, Whole, Word
from tandem.studies._common.words import suggest

FORMAT = 1
MAX_ITEMS = 5000
_TYPES, _COPIES = 10, 20
_STRANGER = "junk"  # for a seeded fault, where the world has nothing else to spare


class Sealed(TomlSection):
    items: Annotated[tuple[ItemName, ...], Listed] = Field(default=(), max_length=100)
    share: Number = Field(default=1.0, ge=0, le=1)


class Paper(TomlSection):
    policy: Annotated[RewardPolicy, Word] = Habits.policy
    threshold: Number = Field(default=Habits.threshold, ge=0, le=1)
    goal: Number = Field(default=Habits.goal, gt=0, le=MAX_ITEMS)


class Mission(TomlSection):
    item: ItemName | None = None
    width: Whole = Field(default=50, ge=12, le=200)
    depth: Whole = Field(default=50, ge=12, le=200)
    hills: Whole = Field(default=6, ge=0, le=200)
    walls: Whole = Field(default=10, ge=0, le=200)
    budget: Whole = Field(default=200_000, ge=1, le=MAX_BUDGET)
    items: Whole | None = Field(default=None, ge=1, le=MAX_ITEMS)
    types: Whole | None = Field(default=None, ge=1, le=100)
    stock: Counts = Field(default={}, max_length=100)
    sealed: tuple[Sealed, ...] = ()
    paper: Paper = Paper()


def read_mission(path: Path | None) -> Mission:
    if path is None:
        return Mission()
    mission = checked(Mission, table_of(read_text(path, "mission"), str(path), FORMAT), str(path))
    if mission.stock and (mission.items or mission.types):
        raise FileError(f"{path}: [stock] says what is in the world, so remove items and types")
    if mission.stock and sum(mission.stock.values()) > MAX_ITEMS:
        raise FileError(f"{path}: the limit is {MAX_ITEMS:,} items in all")
    if len(mission.sealed) > (most := most_seals((mission.width, mission.depth))):
        raise FileError(f"{path}: a world of this size has room for {most} sealed areas")
    return mission


def spelt_as_in(book: Book, mission: Mission) -> Mission:
    """A misspelt ingredient is refused: it would pass for one more useless item."""
    known = {item_name(name): name for name in sorted(book.names)}

    def spelt(name: str) -> str:
        if name not in known:
            raise SettingsError(
                f"the mission has {name!r}, which is not in {book.name}: {suggest(name, known)}"
            )
        return known[name]

    stock = {spelt(name): count for name, count in mission.stock.items()}
    sealed = (a.model_copy(update={"items": tuple(map(spelt, a.items))}) for a in mission.sealed)
    return mission.model_copy(update={"stock": stock, "sealed": tuple(sealed)})


def _sources(book: Book, recipe: Recipe) -> Bag:
    """What must lie about for one craft. If the book lists its raw items, the rest is made."""
    ways = book.tech_tree(book.raw)[1] if book.raw else {}
    sources, once = Bag(), set[str]()

    def add(item: str, count: int) -> None:
        if item in ways and item not in book.raw:
            make(ways[item], -(-count // ways[item].gives[item]))
        else:
            sources[item] += count
            have(book.gathering.get(item, ()))

    def have(items: Iterable[str]) -> None:
        for item in items:
            if item not in once:
                once.add(item)
                add(item, 1)

    def make(one: Recipe, times: int) -> None:
        for item, count in one.needs.items():
            add(item, count * times)
        have(
            [*one.tools, *(name for name in one.stations if name in ways and name not in book.raw)]
        )

    make(recipe, 1)
    return sources


def stock_for(
    mission: Mission, book: Book, product: str, recipe: Recipe, rng: random.Random
) -> Bag:
    """The recipe's ingredients among other items, with nothing to tell which are which."""
    if mission.stock:
        return Counter(mission.stock)
    sources = _sources(book, recipe)
    named = sorted({*sources, *(item for area in mission.sealed for item in area.items)})
    types = mission.types or max(_TYPES, len(named) + 2)
    if types < len(named):
        raise SettingsError(
            f"{product} needs {len(named)} types of item, and the world has {types}"
        )
    lying = (item for item in book.ingredients if item in book.raw or not book.raw)
    others = [item for item in lying if item not in named and item != product]
    names = named + rng.sample(others, min(types - len(named), len(others)))
    rng.shuffle(names)
    if mission.items and mission.items < len(names):
        raise SettingsError(f"{mission.items} items cannot be of {len(names)} types")
    total = mission.items or min(
        len(names) * max(_COPIES, 2 * max(sources.values()) + 2), 10 * MAX_ITEMS
    )
    return Counter(names[number % len(names)] for number in range(total))


def build_world(
    mission: Mission,
    stock: Bag,
    product: str,
    book: Book,
    recipe: Recipe,
    fault: str | None,
    rng: random.Random,
) -> BlockWorld:
    alternatives = book.recipes[product]
    size, areas = (mission.width, mission.depth), mission.sealed
    terrain = make_terrain(size, mission.hills, mission.walls, len(areas), rng)
    outside = [place for place in terrain.open_places if place != terrain.start]
    rng.shuffle(outside)
    scattered = []
    for number, item in enumerate(stock.elements()):
        place = outside[number % len(outside)]
        for area, inside in zip(areas, terrain.sealed, strict=True):
            if item in (area.items or stock) and rng.random() < area.share:
                place = rng.choice(inside)
        scattered.append((place, item))
    rng.shuffle(scattered)  # their order must not give the ingredients away
    used = {product}.union(*(one.held + one.gives for one in alternatives))
    stranger = min(stock.keys() - used, default=_STRANGER)
    real = with_fault(fault, product, alternatives, recipe, stranger, rng)
    kept = [product] if real.keeps_ingredients else []
    named = {name for each in book.recipes.values() for one in each for name in one.stations}
    made = book.tech_tree(book.raw)[1].keys() - {*book.raw} if book.raw else set()
    stations = [(outside[-1], name) for name in sorted(named - made)]
    rules = replace(book, recipes={**book.recipes, product: real.recipes})
    return BlockWorld(terrain, scattered, rules, stations, real.stuck, kept)
