"""Every game's rules again, slowly and on dictionaries, sharing nothing with the kernels."""

from itertools import combinations, product

DIRECTIONS = [d for d in product((-1, 0, 1), repeat=2) if d != (0, 0)]


def name(cell):
    return f"{'abcdefghi'[cell[0]]}{cell[1] + 1}"


def cell_of(text):
    return "abcdefghi".index(text[0]), int(text[1]) - 1


def has_line(cells, length):
    return any(
        all((c + i * dc, r + i * dr) in cells for i in range(length))
        for c, r in cells
        for dc, dr in DIRECTIONS
    )


class Plain:
    """`winner` is None, 0, 1 or "draw"."""

    size = (3, 3)

    def __init__(self):
        self.board, self.mover, self.winner = {}, 0, None

    def empty(self):
        return [c for c in product(*map(range, self.size)) if c not in self.board]

    def owned(self, player):
        return {cell for cell, owner in self.board.items() if owner == player}

    def legal(self):
        return [name(cell) for cell in self.empty()]

    def end_turn(self, won):
        self.winner = self.mover if won else None if self.empty() else "draw"
        self.mover ^= 1

    def by_count(self):
        first, second = len(self.owned(0)), len(self.owned(1))
        return "draw" if first == second else int(second > first)


class TicTacToe(Plain):
    def play(self, move):
        self.board[cell_of(move)] = self.mover
        self.end_turn(has_line(self.owned(self.mover), 3))


class ConnectFour(Plain):
    def __init__(self, columns):
        super().__init__()
        self.size = (columns, 6)

    def legal(self):
        return [str(c + 1) for c, r in self.empty() if r == 0]

    def play(self, move):
        self.board[max(cell for cell in self.empty() if cell[0] == int(move) - 1)] = self.mover
        self.end_turn(has_line(self.owned(self.mover), 4))


class NineBoard(Plain):
    size, target = (9, 9), None

    def legal(self):
        sent = [(c, r) for c, r in self.empty() if (c // 3, r // 3) == self.target]
        return [name(cell) for cell in sent or self.empty()]

    def play(self, move):
        column, row = cell_of(move)
        self.board[column, row], self.target = self.mover, (column % 3, row % 3)
        mine = self.owned(self.mover)
        here = {(c, r) for c, r in mine if (c // 3, r // 3) == (column // 3, row // 3)}
        self.end_turn(has_line(here, 3))


class Reversi(Plain):
    size = (8, 8)

    def __init__(self):
        super().__init__()
        self.board = {(3, 4): 0, (4, 3): 0, (3, 3): 1, (4, 4): 1}

    def flips(self, cell, player):
        flipped = []
        for dc, dr in DIRECTIONS:
            run, at = [], (cell[0] + dc, cell[1] + dr)
            while self.board.get(at) == 1 - player:
                run.append(at)
                at = (at[0] + dc, at[1] + dr)
            flipped += run if self.board.get(at) == player else []
        return flipped

    def places(self, player):
        return [name(cell) for cell in self.empty() if self.flips(cell, player)]

    def legal(self):
        return self.places(self.mover) or ["pass"]

    def play(self, move):
        if move != "pass":
            for cell in [*self.flips(cell_of(move), self.mover), cell_of(move)]:
                self.board[cell] = self.mover
        self.mover ^= 1
        if not self.places(0) and not self.places(1):
            self.winner = self.by_count()


class Pentago(Plain):
    size, rotating = (6, 6), False

    def __init__(self, inverted):
        super().__init__()
        self.inverted = inverted

    def legal(self):
        if self.rotating:
            return [q + way for q in ("nw", "ne", "sw", "se") for way in "+-"]
        return super().legal()

    def play(self, move):
        if self.rotating:
            left, top = 3 * (move[1] == "e"), 3 * (move[0] == "s")
            for _ in range(1 if move[2] == "+" else 3):
                self.board = {
                    (left + 2 - (r - top), top + c - left)
                    if (c // 3 * 3, r // 3 * 3) == (left, top)
                    else (c, r): owner
                    for (c, r), owner in self.board.items()
                }
            self.mover ^= 1
        else:
            self.board[cell_of(move)] = self.mover
        self.rotating = not self.rotating
        fives = [player for player in (0, 1) if has_line(self.owned(player), 5)]
        if len(fives) == 1:
            self.winner = fives[0] ^ self.inverted
        elif fives or not (self.rotating or self.empty()):
            self.winner = "draw"


class Cephalopod(Plain):
    size = (5, 5)

    def __init__(self, steere):
        super().__init__()
        self.steere, self.pips = steere, {}

    def options(self):
        found = {}
        for c, r in self.empty():
            around = {"n": (c, r - 1), "e": (c + 1, r), "s": (c, r + 1), "w": (c - 1, r)}
            ways = [way for way, cell in around.items() if cell in self.board]
            sizes = range(2, 5) if self.steere else [max(len(ways), 2)]
            groups = [g for size in sizes for g in combinations(ways, size)]
            groups = [g for g in groups if sum(self.pips[around[way]] for way in g) <= 6]
            for group in groups or [()]:
                suffix = "x" + "".join(group) if self.steere and group else ""
                found[name((c, r)) + suffix] = [around[way] for way in group]
        return found

    def legal(self):
        return list(self.options())

    def play(self, move):
        captured = self.options()[move]
        self.pips[cell_of(move)] = sum(self.pips.pop(cell) for cell in captured) or 1
        self.board = {cell: owner for cell, owner in self.board.items() if cell not in captured}
        self.board[cell_of(move)] = self.mover
        self.mover ^= 1
        if not self.empty():
            self.winner = self.by_count()


class TicTacChess(Plain):
    size, starts, played = (7, 7), ((0, 3), (6, 3)), 0

    def __init__(self):
        super().__init__()
        self.board = {cell: player for player, cell in enumerate(self.starts)}

    def legal(self):
        moves = []
        for origin, target in product(self.owned(self.mover), product(range(1, 6), repeat=2)):
            distance = sorted((abs(origin[0] - target[0]), abs(origin[1] - target[1])))
            jump = distance == [1, 2] and target not in self.board
            capture = distance[1] == 1 and self.board.get(target) == 1 - self.mover
            if jump or (capture and origin not in self.starts):
                moves.append(f"{name(origin)}-{name(target)}")
        return moves or ["pass"]

    def play(self, move):
        if move != "pass":
            origin, target = map(cell_of, move.split("-"))
            if origin not in self.starts:
                del self.board[origin]
            self.board[target] = self.mover
        self.played += 1
        self.end_turn(has_line({c for c in self.owned(self.mover) if {*c} <= {2, 3, 4}}, 3))
        if self.winner is None and self.played == 30:
            self.winner = "draw"


PLAIN = {
    "tictactoe": TicTacToe,
    "connect4": lambda: ConnectFour(7),
    "connect4-8x6": lambda: ConnectFour(8),
    "nineboard": NineBoard,
    "reversi": Reversi,
    "pentago": lambda: Pentago(inverted=False),
    "inverted-pentago": lambda: Pentago(inverted=True),
    "cephalopod": lambda: Cephalopod(steere=False),
    "cephalopod-steere": lambda: Cephalopod(steere=True),
    "tictacchess": TicTacChess,
}
