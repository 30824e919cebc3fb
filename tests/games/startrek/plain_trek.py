"""The commands that change a game of Star Trek, written plainly, with places counted from 1."""

import math
from math import floor

HEADINGS = [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1)]
MASK = 2**64 - 1


class Over(Exception):
    pass


def point(place):
    return int(place) // 8 + 1, int(place) % 8 + 1


def points(bits):
    return {point(place) for place in range(64) if int(bits) >> place & 1}


def cut(position, plus=0.0):
    return tuple(floor(x + plus + 1e-9) for x in position)


class PlainTrek:
    """A copy of a compiled game, which goes on with the same dice."""

    def __init__(self, game):
        self.dice, self.by_distance = int(game.dice) & MASK, bool(game.by_distance)
        self.E, self.S, self.P = float(game.energy), float(game.shields), int(game.torpedoes)
        self.T, self.limit, self.delay = float(game.elapsed), int(game.limit), float(game.delay)
        self.D = dict(enumerate(game.devices.tolist(), 1))
        self.quadrant, self.sector = point(game.quadrant), point(game.sector)
        self.klingons = {point(q): int(n) for q, n in enumerate(game.klingons)}
        self.star_counts = {point(q): int(n) for q, n in enumerate(game.stars)}
        self.bases, self.docked = points(game.bases), bool(game.docked)
        self.foes = [
            [point(game.foe_sectors[n]), float(game.foe_energies[n])]
            for n in range(self.klingons[self.quadrant])
        ]
        self.base, self.stars = points(game.base_bits), points(game.star_bits)

    def word(self):
        self.dice = (self.dice * 6364136223846793005 + 1442695040888963407) & MASK
        return self.dice

    def u(self):
        return (self.word() >> 11) / 2**53

    def r8(self):
        return floor(7.98 * self.u() + 1.01)

    def things(self):
        return {at for at, _ in self.foes} | self.base | self.stars

    def empty(self):
        while (at := point(self.word() >> 58)) in self.things() | {self.sector}:
            pass
        return at

    def step(self, course):
        course = 1 if course == 9 else course
        a, b = HEADINGS[floor(course) - 1], HEADINGS[floor(course)]
        return [x + (course - floor(course)) * (y - x) for x, y in zip(a, b, strict=True)]

    def command(self, verb, *numbers):
        """Returns how the game ended, if it did."""
        try:
            getattr(self, verb)(*numbers)
        except Over as over:
            return str(over)
        if self.E + self.S <= 10 or (self.E <= 10 and self.D[7] < 0):
            return "STRANDED"
        return None

    def nav(self, course, w):
        n = floor(8 * w + 0.5)
        if not (1 <= course <= 9 and 0 < w <= (0.2 if self.D[1] < 0 else 8)) or n > self.E:
            return
        for foe in self.foes:
            foe[0] = None
            foe[0] = self.empty()
        self.fire()
        for device, state in self.D.items():
            if state < 0:
                state += min(w, 1)
                self.D[device] = -0.1 if -0.1 < state < 0 else state
        if self.u() < 0.2:
            device = self.r8()
            self.D[device] += -(1 + 5 * self.u()) if self.u() < 0.6 else 1 + 3 * self.u()
        start = self.quadrant
        self.fly(self.step(course), n)
        self.E -= n + 10
        if self.E < 0:
            self.E, self.S = 0, max(0, self.S + self.E)
        if start == self.quadrant:
            self.wait(1 if w >= 1 else floor(10 * w + 1e-9) / 10)
        else:
            far = sum(abs(a - b) for a, b in zip(start, self.quadrant, strict=True))
            self.wait(far if self.by_distance else 1)
            self.enter()
        self.srs()

    def fly(self, v, n):
        start = p = self.sector
        for _ in range(n):
            p = p[0] + v[0], p[1] + v[1]
            if not all(1 <= x <= 8 for x in cut(p)):
                break
            if cut(p) in self.things():
                return
            self.sector = cut(p)
        else:
            return
        axes = []
        for g in cut(8 * q + s + n * x for q, s, x in zip(self.quadrant, start, v, strict=True)):
            q = (g - 1) // 8
            axes.append((1, 1) if q < 1 else (8, 8) if q > 8 else (q, g - 8 * q))
        quadrant, sector = zip(*axes, strict=True)
        if quadrant != self.quadrant or sector not in self.things():
            self.quadrant, self.sector = quadrant, sector

    def wait(self, stardates):
        self.T += stardates
        if self.limit + 1e-9 < self.T:
            raise Over("OUT_OF_TIME")

    def enter(self):
        self.delay = 0.5 * self.u()
        self.foes, self.base, self.stars = [], set(), set()
        for _ in range(self.klingons[self.quadrant]):
            self.foes.append([self.empty(), 200 * (0.5 + self.u())])
        if self.quadrant in self.bases:
            self.base.add(self.empty())
        for _ in range(self.star_counts[self.quadrant]):
            self.stars.add(self.empty())

    def srs(self, *_):
        self.docked = any(math.dist(at, self.sector) < 1.5 for at in self.base)
        if self.docked:
            self.E, self.P, self.S = 3000, 10, 0

    def fire(self):
        for foe in [] if self.docked else self.foes:
            r = self.u()
            h = floor(foe[1] / math.dist(foe[0], self.sector) * (2 + r))
            self.S -= h
            foe[1] /= 3 + r
            if self.S <= 0:
                raise Over("DESTROYED")
            if h >= 20 and h / self.S > 0.02 and self.u() < 0.6:
                device = self.r8()
                self.D[device] -= h / self.S + 0.5 * self.u()

    def kill(self, foe):
        self.foes.remove(foe)
        self.klingons[self.quadrant] -= 1
        if not any(self.klingons.values()):
            raise Over("WON")

    def pha(self, x, _):
        if self.D[4] < 0 or not self.foes or not 0 < x <= self.E:
            return
        self.E -= x
        share = floor((x * self.u() if self.D[8] < 0 else x) / len(self.foes))
        for foe in list(self.foes):
            h = floor(share / math.dist(foe[0], self.sector) * (2 + self.u()))
            if h > 0.15 * foe[1]:
                foe[1] -= h
                if foe[1] <= 0:
                    self.kill(foe)
        self.fire()

    def tor(self, course, _):
        if self.D[5] < 0 or not self.P or not 1 <= course <= 9:
            return
        self.P, self.E = self.P - 1, max(0, self.E - 2)
        v, p = self.step(course), self.sector
        for _ in range(8):
            p = p[0] + v[0], p[1] + v[1]
            if (at := cut(p, 0.5)) in self.things():
                break
        if at in self.base:
            self.base, self.docked = set(), False
            self.bases.remove(self.quadrant)
        for foe in [foe for foe in self.foes if foe[0] == at]:
            self.kill(foe)
        self.fire()

    def she(self, x, _):
        if self.D[7] >= 0 and 0 <= x <= self.E + self.S:
            self.E, self.S = self.E + self.S - x, x

    def repair(self, *_):
        if self.docked and (n := sum(state < 0 for state in self.D.values())):
            d = 0.1 * n + self.delay
            self.D = {device: max(state, 0) for device, state in self.D.items()}
            self.wait((0.9 if d >= 1 else d) + 0.1)
