"""The agent ddmin on a folder of minecraft-data, such as data/pc/1.19.2 of its package.

Each answer is compared with the raw JSON, which is read here without Tandem's reader. Then the book
is checked in a sound world, and with each fault seeded in each recipe.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from tandem.games._crafting.faults import FAULTS
from tandem.studies._batch.craft.books import open_book
from tandem.studies._batch.craft.minecraft import find_file
from tandem.studies._batch.craft.mission import Mission
from tandem.studies._batch.craft.report import as_json
from tandem.studies._batch.craft.runs import craft
from tandem.studies._batch.craft.trials import CHECK
from tandem.studies._jobs.runner import Runner, all_processors


def true_recipes(folder: Path) -> dict[str, list[Counter[str]]]:
    """For version 1.13 and later, where a cell is an id."""
    items, recipes = (json.loads(find_file(folder, k).read_bytes()) for k in ("items", "recipes"))
    names = {item["id"]: item["name"] for item in items}
    return {
        names[int(product)]: [
            Counter(names[cell] for row in rows for cell in row if cell is not None)
            for one in alternatives
            for rows in [one.get("inShape") or [one["ingredients"]]]
        ]
        for product, alternatives in recipes.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    book, truth = open_book(folder), true_recipes(folder)
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(Path(scratch, "batch.db"), all_processors())
        searches = as_json(craft(runner, book, Mission(), None, "ddmin", [None], None, 1, 0))
        sound = craft(runner, book, Mission(), None, CHECK, [None], None, 1, 0).results
        faulty = craft(runner, book, Mission(), None, CHECK, FAULTS, None, 1, 0).results
    right = sum(Counter(one["recipe"]) in truth[one["item"]] for one in searches["worlds"])
    ticks = [one["ticks"] for one in searches["worlds"]]
    print(f"true recipes: {right} of {len(truth)}, in {min(ticks)} to {max(ticks)} ticks")
    alarms = len(searches["findings"]) + sum(bool(row["finding"] or row["reason"]) for row in sound)
    print(f"alarms in a sound game: {alarms}, over {len(sound)} recipes")
    missed = 0
    for fault in FAULTS:
        kinds = Counter(
            r["finding"]["kind"] if r["finding"] else None for r in faulty if r["fault"] == fault
        )
        missed += kinds[None]
        print(f"{fault}: missed {kinds.pop(None, 0)}, reported as {dict(kinds)}")
    raise SystemExit(right < len(truth) or alarms > 0 or missed > 0)


if __name__ == "__main__":
    main()
