"""A flat camp with a bug: a bow takes one string fewer than the book says."""

import random
from collections import Counter

SIZE = 20
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
RECIPES = {"bow": Counter(stick=3, string=2), "pumpkin_pie": Counter(pumpkin=1, sugar=1, egg=1)}


class Camp:
    def __init__(self, seed: int, stock: dict[str, int]) -> None:
        self.seed, self.stock = seed, Counter(stock)

    def reset(self) -> None:
        dice, self.position, self.bag = random.Random(self.seed), (0, 0), Counter()
        self.ground: dict[tuple[int, int], Counter] = {}
        for item in self.stock.elements():
            place = dice.randrange(SIZE), dice.randrange(SIZE)
            self.ground.setdefault(place, Counter())[item] += 1

    def observe(self) -> dict:
        flat = [[0] * SIZE] * SIZE
        return {
            "position": self.position,
            "heights": flat,
            "items": self.ground,
            "inventory": self.bag,
        }

    def move(self, direction: str) -> None:
        x, y = (a + b for a, b in zip(self.position, STEPS[direction], strict=True))
        if 0 <= x < SIZE and 0 <= y < SIZE:
            self.position = x, y

    def pick_up(self, item: str) -> None:
        if self.ground.get(self.position, Counter())[item]:
            self.ground[self.position][item] -= 1
            self.bag[item] += 1

    def discard(self, item: str) -> None:
        self.bag -= Counter([item])  # here it vanishes

    def craft(self, item: str) -> None:
        if item in RECIPES and RECIPES[item] <= self.bag:
            self.bag += Counter([item])
            self.bag -= RECIPES[item]
