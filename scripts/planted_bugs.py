"""Twelve one-player games for benchmarking a bug hunter, each with exactly one planted bug.

Each bug raises in `act` or `observe` under legal play and is named in its class's docstring.
Random play meets those of Dice and Diner once in a few thousand games; the other ten are deep.
"""

from random import Random

Cell = tuple[int, int]
View = dict[str, object]
STEPS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


def _exits(at: Cell, width: int, height: int) -> dict[str, Cell]:
    near = {way: (at[0] + dx, at[1] + dy) for way, (dx, dy) in STEPS.items()}
    return {way: (x, y) for way, (x, y) in near.items() if 0 <= x < width and 0 <= y < height}


class Game:
    """The seeded chance, turn limit and legality check that the games share."""

    limit = 200
    moves: tuple[str, ...] = ()

    def __init__(self, seed: int) -> None:
        self.rng, self.turn, self.ended = Random(seed), 0, False
        self._start()

    @property
    def over(self) -> bool:
        return self.ended or self.turn >= self.limit

    def actions(self) -> list[str]:
        return [] if self.over else self._legal()

    def act(self, action: str) -> None:
        if action not in self.actions():
            raise ValueError(f"{action!r} is not legal now")
        self.turn += 1
        self._step(action)

    def observe(self) -> View:
        raise NotImplementedError

    def _start(self) -> None:
        raise NotImplementedError

    def _legal(self) -> list[str]:
        return list(self.moves)

    def _step(self, action: str) -> None:
        raise NotImplementedError


class Cave(Game):
    """KeyError: the last of three doors, behind three keys, has no colour to announce."""

    limit = 150
    plan = ("...#...#b", ".#.A.#...", ".#.#.####", ".#.#.B...", "a#C#####.", "##..$#c..")

    def _start(self) -> None:
        self.at, self.news = (0, 0), ""
        self.keys: set[str] = set()
        self.tiles = {(x, y): c for y, row in enumerate(self.plan) for x, c in enumerate(row)}

    def _legal(self) -> list[str]:
        passable = ".$abc" + "".join(self.keys).upper()
        return [way for way, to in _exits(self.at, 9, 6).items() if self.tiles[to] in passable]

    def _step(self, action: str) -> None:
        self.at = _exits(self.at, 9, 6)[action]
        tile, self.news = self.tiles[self.at], ""
        if tile in "abc":
            self.keys.add(tile)
        elif tile in "ABC":
            self.keys.remove(tile.lower())
            self.news = {"A": "amber", "B": "blue"}[tile] + " door opened"
        self.tiles[self.at] = "."
        self.ended = tile == "$"

    def observe(self) -> View:
        return {"x": self.at[0], "y": self.at[1], "keys": sorted(self.keys), "news": self.news}


class Workshop(Game):
    """KeyError: the engine, at the top of the crafting tree, is missing from the price list."""

    limit = 150

    def _start(self) -> None:
        self.bag: list[str] = []
        self.prices = {"wood": 1, "ore": 2, "coal": 3, "iron": 6, "steel": 11, "gear": 19}
        self.recipes = {"coal": ["wood", "wood"], "iron": ["ore", "coal"]}
        self.recipes |= {"steel": ["iron", "coal"], "gear": ["iron", "steel"]}
        self.recipes |= {"engine": ["gear", "gear", "steel"]}

    def _legal(self) -> list[str]:
        has = self.bag.count
        ready = [k for k, v in self.recipes.items() if all(has(p) >= v.count(p) for p in v)]
        gather = ["get wood", "get ore"] if len(self.bag) < 6 else []
        return gather + [f"make {k}" for k in ready] + [f"drop {k}" for k in sorted(set(self.bag))]

    def _step(self, action: str) -> None:
        verb, item = action.split()
        for part in [item] if verb == "drop" else self.recipes.get(item, []):
            self.bag.remove(part)
        if verb != "drop":
            self.bag.append(item)

    def observe(self) -> View:
        return {"bag": sorted(self.bag), "worth": sum(self.prices[item] for item in self.bag)}


class Market(Game):
    """IndexError: a purse of 200 gold earns a rank beyond the last title."""

    limit = 120

    def _start(self) -> None:
        self.town, self.gold, self.silk, self.price = 0, 30, 0, 10

    def _legal(self) -> list[str]:
        can_buy = self.gold >= self.price and self.silk < 5
        return ["sail", "rest"] + ["buy"] * can_buy + ["sell"] * (self.silk > 0)

    def _step(self, action: str) -> None:
        if action == "buy":
            self.gold, self.silk = self.gold - self.price, self.silk + 1
        elif action == "sell":
            self.gold, self.silk = self.gold + self.price - 2, self.silk - 1
        else:
            self.town = (self.town + (action == "sail")) % 3
            self.gold = max(0, self.gold - 2)
            self.price = (10, 15, 22)[self.town] + self.rng.randint(-1, 1)

    def observe(self) -> View:
        rank = ("pedlar", "trader", "merchant", "magnate")[self.gold // 50]
        stall = {"town": self.town, "price": self.price}
        return {**stall, "gold": self.gold, "silk": self.silk, "rank": rank}


class Safe(Game):
    """ZeroDivisionError: the hum is divided by the number of wrong dials, at last none."""

    limit = 300
    moves = ("up", "down", "next", "pull")

    def _start(self) -> None:
        self.code = [self.rng.randint(2, 8) for _ in range(7)]
        self.dials, self.hand = [0] * 7, 0

    def _step(self, action: str) -> None:
        if action == "next":
            self.hand = (self.hand + 1) % 7
        elif action == "pull":
            self.ended = self.dials == self.code
        else:
            self.dials[self.hand] = (self.dials[self.hand] + (1 if action == "up" else -1)) % 10

    def observe(self) -> View:
        wrong = sum(a != b for a, b in zip(self.dials, self.code, strict=True))
        return {"dials": list(self.dials), "hand": self.hand, "hum": 420 // wrong}


class Dice(Game):
    """IndexError: banking a run of fourteen or more safe rolls overruns the bonus table."""

    limit = 100

    def _start(self) -> None:
        self.die = self.pot = self.run = self.score = self.crowd = 0

    def _legal(self) -> list[str]:
        return ["roll", "bank"] if self.pot else ["roll"]

    def _step(self, action: str) -> None:
        self.crowd = self.rng.randrange(100)
        if action == "bank":
            self.score += self.pot + (0, 0, 0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144)[self.run]
            self.pot = self.run = 0
        else:
            self.die = self.rng.randint(1, 6)
            self.pot, self.run = (0, 0) if self.die == 1 else (self.pot + self.die, self.run + 1)

    def observe(self) -> View:
        return {"die": self.die, "pot": self.pot, "score": self.score, "crowd": self.crowd}


class Pilgrim(Game):
    """IndexError: a prayer after all seven shrines, whose count is unseen, seeks an eighth."""

    limit = 120
    shrines = ((4, 0), (0, 3), (4, 4), (1, 0), (3, 4), (0, 1), (4, 2))

    def _start(self) -> None:
        self.at, self.blessings = (0, 0), 0

    def _legal(self) -> list[str]:
        return [*_exits(self.at, 5, 5), "pray"]

    def _step(self, action: str) -> None:
        if action != "pray":
            self.at = _exits(self.at, 5, 5)[action]
            self.ended = self.at == (0, 0) and self.blessings == len(self.shrines)
        elif self.at == self.shrines[self.blessings]:
            self.blessings += 1
        elif self.at in self.shrines[self.blessings :]:
            self.blessings = 0

    def observe(self) -> View:
        return {"x": self.at[0], "y": self.at[1], "shrine": self.at in self.shrines}


class Island(Game):
    """ValueError: digging at the cross with spade and lamp burns oil without checking for any."""

    def _start(self) -> None:
        self.at = (4, 4)
        self.ground = {"spade": (0, 8), "lamp": (8, 7), "oil": (1, 1), "shell": (5, 3)}
        self.pack: list[str] = []

    def _legal(self) -> list[str]:
        take = [f"take {item}" for item, at in self.ground.items() if at == self.at]
        return [*_exits(self.at, 9, 9), "dig", *take, *(f"drop {item}" for item in self.pack)]

    def _step(self, action: str) -> None:
        verb, _, item = action.partition(" ")
        if verb == "take":
            del self.ground[item]
            self.pack.append(item)
        elif verb == "drop":
            self.pack.remove(item)
            self.ground[item] = self.at
        elif verb != "dig":
            self.at = _exits(self.at, 9, 9)[verb]
        elif self.at == (7, 0) and "spade" in self.pack and "lamp" in self.pack:
            self.pack.remove("oil")
            self.ended = True

    def observe(self) -> View:
        here = sorted(item for item, at in self.ground.items() if at == self.at)
        return {"at": list(self.at), "pack": sorted(self.pack), "here": here}


class Dungeon(Game):
    """IndexError: the lowest of six seeded floors has stairs down like the others."""

    limit = 150

    def _start(self) -> None:
        self.at, self.floor = (0, 0), 0
        self.stairs = [
            (self.rng.randrange(3) + far, self.rng.randrange(3) + far) for far in (4, 0) * 3
        ]
        self.down = self.stairs[0]

    def _legal(self) -> list[str]:
        up = self.floor > 0 and self.at == self.stairs[self.floor - 1]
        return [*_exits(self.at, 7, 7)] + ["climb"] * up + ["descend"] * (self.at == self.down)

    def _step(self, action: str) -> None:
        if action in STEPS:
            self.at = _exits(self.at, 7, 7)[action]
        else:
            self.floor += 1 if action == "descend" else -1
            self.down = self.stairs[self.floor]

    def observe(self) -> View:
        return {"floor": self.floor, "at": list(self.at), "stairs": self.at == self.down}


class Bridge(Game):
    """IndexError: a leap from the last row of a deadly bridge lands beyond the far bank."""

    limit = 100
    moves = ("left", "middle", "right", "leap")

    def _start(self) -> None:
        self.sound = [self.rng.choice(self.moves[:3]) for _ in range(24)] + ["bank"]
        self.row, self.leaps, self.lane = -1, 2, "middle"

    def _legal(self) -> list[str]:
        return list(self.moves if self.leaps else self.moves[:3])

    def _step(self, action: str) -> None:
        if action == "leap":
            self.row, self.leaps = self.row + 2, self.leaps - 1
        else:
            self.row, self.lane = self.row + 1, action
        self.ended = self.sound[self.row] != self.lane

    def observe(self) -> View:
        return {"row": self.row, "lane": self.lane, "leaps": self.leaps}


class Diner(Game):
    """IndexError: nine right dishes in a row treat the next guest, even if none is queuing."""

    limit = 100
    moves = ("soup", "pie", "serve", "bin")

    def _start(self) -> None:
        self.queue = [self.rng.choice(self.moves[:2]) for _ in range(3)]
        self.tray: list[str] = []
        self.streak = 0

    def _step(self, action: str) -> None:
        if action == "bin":
            self.tray.clear()
        elif action != "serve":
            self.tray = [*self.tray, action][:3]
        elif self.tray and self.queue:
            self.streak = self.streak + 1 if self.tray.pop() == self.queue.pop(0) else 0
            if self.streak == 9:
                self.queue.pop(0)
                self.streak = 0
        if self.turn % 5 == 0 and len(self.queue) < 5:
            self.queue.append(self.rng.choice(self.moves[:2]))

    def observe(self) -> View:
        return {"queue": list(self.queue), "tray": list(self.tray), "streak": self.streak}


class Lander(Game):
    """AssertionError: in a slow final approach, a boost on the last unit of fuel overdraws it."""

    limit = 100
    moves = ("coast", "burn", "boost")

    def _start(self) -> None:
        self.height, self.speed, self.fuel = 300 + self.rng.randrange(20), 12, 45

    def _step(self, action: str) -> None:
        thrust = self.moves.index(action)
        if self.height > 5 or self.speed > 2:
            thrust = min(thrust, self.fuel)
        elif not self.fuel:
            thrust = 0
        self.fuel -= thrust
        assert self.fuel >= 0, "the tank is overdrawn"
        self.speed += 1 - thrust
        self.height = max(0, self.height - self.speed)
        self.ended = self.height == 0

    def observe(self) -> View:
        return {"height": self.height, "speed": self.speed, "fuel": self.fuel}


class Arena(Game):
    """IndexError: when poison fells the last of four foes, the empty line still strikes back."""

    moves = ("strike", "poison", "guard", "heal")

    def _start(self) -> None:
        self.foes, self.health, self.venom = [12, 18, 24, 30], 20, 0
        self.windup = False

    def _step(self, action: str) -> None:
        if action == "strike":
            self.foes[0] -= self.rng.randint(2, 4)
        elif action == "poison":
            self.venom = 3
        elif action == "heal":
            self.health = min(20, self.health + 4)
        self._bury()
        if not self.foes:
            self.ended = True
            return
        if self.venom:
            self.foes[0], self.venom = self.foes[0] - 1, self.venom - 1
            self._bury()
        blow = (10 if self.windup else 1) + self.foes[0] // 20
        self.health -= 0 if action == "guard" else blow
        self.windup = not self.windup and self.rng.random() < 0.4
        self.ended = self.health <= 0

    def _bury(self) -> None:
        if self.foes[0] <= 0:
            self.foes, self.venom = self.foes[1:], 0

    def observe(self) -> View:
        foe = {"foes": list(self.foes), "venom": self.venom, "windup": self.windup}
        return {"health": self.health, **foe}


GAMES: tuple[type[Game], ...] = (
    *(Cave, Workshop, Market, Safe, Dice, Pilgrim),
    *(Island, Dungeon, Bridge, Diner, Lander, Arena),
)
