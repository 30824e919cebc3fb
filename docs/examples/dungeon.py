"""A hero fights through a row of monsters before the torch burns out."""

import random


class Dungeon:
    numbers = ("health", "torch")
    booleans = ("in_fight",)
    decisions = ("attack", "drink", "rest", "advance")
    amounts = ("daring",)
    parameters = {"monsters": (8, 1, 30), "potions": (2, 0, 5)}  # noqa: RUF012

    def __init__(self, seed: int, amounts: dict[str, float], monsters: int, potions: int) -> None:
        self.dice, self.daring = random.Random(seed), amounts["daring"]
        self.monsters, self.potions = monsters, potions
        self.health, self.torch, self.slain, self.foe = 100.0, 60, 0, 0.0

    def observe(self) -> dict[str, float]:
        return {"health": self.health, "torch": self.torch, "in_fight": self.foe > 0}

    def act(self, decision: str) -> bool:
        if decision == "drink":
            if not self.potions:
                return False  # refused: the tables are asked again, without it
            self.potions, self.health = self.potions - 1, min(self.health + 50, 100)
        elif decision == "rest":
            self.health = min(self.health + 4, 100)
        elif decision == "advance":
            self.foe = self.dice.uniform(10, 40)
        elif decision == "attack":
            self.foe -= self.dice.uniform(0, 10 + 20 * self.daring)
            self.slain += self.foe <= 0
        if self.foe > 0:
            self.health -= self.dice.uniform(0, 10 + 30 * self.daring**2)
        self.torch -= 1
        return True

    @property
    def won(self) -> bool:
        return self.slain == self.monsters

    @property
    def over(self) -> bool:
        return self.won or self.health <= 0 or self.torch == 0

    @property
    def score(self) -> float:
        return self.slain / self.monsters
