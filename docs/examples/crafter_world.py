"""Danijar Hafner's Crafter as a world for `tandem craft`. It acts only through the game's keys."""

import crafter
import numpy as np
from crafter import constants

KEYS = {"north": "move_up", "east": "move_right", "south": "move_down", "west": "move_left"}
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SOURCES = {"wood": "tree", "stone": "stone", "coal": "coal", "iron": "iron"}
CODES = {name: code for code, name in enumerate(constants.materials, 1)}
VITALS = ("health", "food", "drink", "energy")


class Crafter:
    def __init__(self, seed: int, stock: dict[str, int]) -> None:
        self.seed = seed  # the game lays out its own world

    def reset(self) -> None:
        self.env = crafter.Env(seed=self.seed)  # a second reset() would make another world
        self.env.reset()
        self.press("noop")

    def press(self, key: str) -> None:
        _, _, self.over, self.info = self.env.step(self.env.action_names.index(key))
        self.map, self.here = self.info["semantic"], tuple(self.info["player_pos"].tolist())

    def cells(self, *materials: str) -> np.ndarray:
        return np.isin(self.map, [CODES[name] for name in materials])

    def ahead(self, direction: str, material: str) -> bool:
        x, y = np.add(self.here, STEPS[direction])
        return 0 <= x < 64 and 0 <= y < 64 and self.map[x, y] == CODES[material]

    def observe(self) -> dict:
        bag = {name: n for name, n in self.info["inventory"].items() if name not in VITALS}
        free = self.cells(*constants.walkable, *["stone"] * bool(bag["wood_pickaxe"]))
        free[self.here] = True
        items: dict = {}
        for item, material in SOURCES.items():  # each is picked up from a cell beside it
            at = np.pad(self.cells(material), 1)
            beside = at[2:, 1:-1] | at[:-2, 1:-1] | at[1:-1, 2:] | at[1:-1, :-2]
            for x, y in np.argwhere(beside & ~at[1:-1, 1:-1]).tolist():
                items.setdefault((x, y), {})[item] = 1
        built = {(x, y): s for s in ("table", "furnace") for x, y in np.argwhere(self.cells(s))}
        seen = {"position": self.here, "heights": np.where(free, 0, 9).T.tolist(), "items": items}
        return seen | {"inventory": bag, "stations": built, "over": self.over}

    def move(self, direction: str) -> None:
        digging = self.ahead(direction, "stone")
        for key in [KEYS[direction], "do"] * bool(digging) + [KEYS[direction]]:
            self.press(key)

    def pick_up(self, item: str) -> None:
        for direction in [one for one in STEPS if self.ahead(one, SOURCES[item])][:1]:
            self.press(KEYS[direction])  # which only turns towards it
            self.press("do")

    def craft(self, item: str) -> None:
        self.press(f"make_{item}" if item in constants.make else f"place_{item}")
