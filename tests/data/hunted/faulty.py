"""Small games, each with one fault, and checks for them."""

import ctypes
import itertools
import os
import random
import sys
from typing import ClassVar


class Walk:
    """It is sound. The others change one thing."""

    def __init__(self, seed):
        self.dice, self.x, self.wood, self.turn = random.Random(seed), 3, 0, 0

    def actions(self):
        return ["left", "right", "chop", "craft"]

    def act(self, action):
        self.turn += 1
        self.x = min(9, max(0, self.x + {"left": -1, "right": 1}.get(action, 0)))
        self.wood += action == "chop" and self.dice.random() < 0.5
        print("a game may print", file=sys.stdout if self.turn % 20 else sys.stderr)
        if self.x == 0 and action == "craft":
            self.fault()

    def fault(self):
        pass

    def observe(self):
        return {"x": self.x, "wood": self.wood}

    @property
    def over(self):
        return self.turn == 40

    def unused(self):
        return self.x


class Raises(Walk):
    def fault(self):
        raise KeyError("bench")


class Segfaults(Walk):
    def fault(self):
        return ctypes.c_int.from_address(0).value

    def observe(self):
        assert self.x < 9, "a second fault"
        return super().observe()


class Exits(Walk):
    def fault(self):
        os._exit(3)


class Hangs(Walk):
    def fault(self):
        while True:
            pass


class Hoards(Walk):
    def fault(self):
        self.hoard = [bytearray(10**7) for _ in itertools.count()]


class Sticks(Walk):
    stuck = False

    def fault(self):
        self.stuck = True

    def actions(self):
        return [] if self.stuck else super().actions()


class Traps(Walk):
    def fault(self):
        self.turn = 41


class Drifts(Walk):
    def fault(self):
        self.wood = random.randrange(10**6)


class Strays(Walk):
    bounds: ClassVar = {"x": (0, 9), "wood": (0, 40)}

    def fault(self):
        self.wood -= 1


class Forgets(Walk):
    def reset(self, seed):
        self.dice, self.x, self.turn = random.Random(seed), 3, 0


class Leaks(Walk):
    benches: ClassVar = []

    def __init__(self, seed):
        super().__init__(seed)
        self.wood = len(self.benches)

    def fault(self):
        self.benches.append(1)


class Lenient(Walk):
    def actions(self):
        return ["left", "right", "chop"] if self.x else ["right", "craft"]

    def fault(self):
        self.wood += 1


class Strict(Lenient):
    def act(self, action):
        if action not in self.actions():
            raise ValueError(action)
        super().act(action)


class Lazy(Walk):
    """`act` needs what `actions` has worked out."""

    def actions(self):
        self.allowed = super().actions()
        return self.allowed

    def act(self, action):
        assert action in self.allowed
        del self.allowed
        super().act(action)


class Heavy(Walk):
    def fault(self):
        self.wood += 1


class Lock:
    """Forty exact steps, by the seed. A wrong one ends the game."""

    def __init__(self, seed):
        self.code, self.open, self.over = random.Random(seed).choices("abcdef", k=40), 0, False

    def actions(self):
        return list("abcdef")

    def act(self, action):
        self.over = action != self.code[self.open]
        self.open += not self.over
        assert self.open < 40

    def observe(self):
        return {"open": self.open}


class BlindLock(Lock):
    def __init__(self, seed):
        super().__init__(0)

    def observe(self):
        return {}


class HardToEnd(Lock):
    def act(self, action):
        self.open = self.open + 1 if action == self.code[self.open] else 0
        self.over = self.open == 15


class Endless(Walk):
    over = False


class Maze:
    """The key lies at the far end of a winding passage, and the door is back at its start."""

    def __init__(self, seed):
        self.dice, self.x, self.y, self.key, self.turn = random.Random(seed), 0, 0, False, 0

    def actions(self):
        return ["n", "e", "s", "w", "open"]

    def act(self, action):
        self.turn += 1
        self.x = min(5, max(0, self.x + {"e": 1, "w": -1}.get(action, 0)))
        y = self.y + {"s": 1, "n": -1}.get(action, 0)
        if 0 <= y <= 4 and self.x == (0 if min(y, self.y) % 2 else 5):
            self.y = y
        self.key |= (self.x, self.y) == (5, 4)
        assert (action, self.key, self.x, self.y) != ("open", True, 0, 0)

    def observe(self):
        noise = {"turn": self.turn, "wind": hash((self.turn, self.x)) % 1000}
        return {"x": self.x, "y": self.y, "key": self.key} | noise

    def over(self):
        return self.turn == 120


class Duel:
    """Both choose at once, and by number."""

    def __init__(self, seed):
        self.ties, self.rounds = 0, 0

    def actions(self):
        return {"ann": range(3), "bob": range(3)}

    def act(self, choices):
        self.rounds += 1
        self.ties += choices == {"ann": 2, "bob": 2}
        assert self.ties < 2

    def observe(self):
        return {"ties": self.ties}

    def over(self):
        return self.rounds == 5


class Finished(Walk):
    over = True


class Lacking:
    over = False

    def __init__(self, seed):
        pass

    def actions(self):
        return ["a"]


class Seedless(Walk):
    def __init__(self):
        super().__init__(0)


def little_wood(game):
    assert game.wood < 3, "too much wood"


def one_step(before, action, observation):
    return f"it went to {observation['x']}" if before["x"] == 7 and action == "right" else None


def far_right(observation):
    return observation["x"] == 9


def beyond(observation):
    return observation["x"] == 10


def broken(game):
    return game.gold


class Keeps(Walk):
    """It leaks only once, so all later games agree with each other."""

    bag: ClassVar = set()

    def fault(self):
        self.bag.add("sword")

    def observe(self):
        return {"x": self.x, "armed": bool(self.bag)}


class HalfResets(Walk):
    armed = False

    def fault(self):
        self.armed = True

    def reset(self, seed):
        self.__init__(seed)

    def observe(self):
        return {"x": self.x, "armed": self.armed}


class Nameless(Walk):
    def actions(self):
        return [object()]
