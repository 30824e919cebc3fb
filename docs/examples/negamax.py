"""easyAI's Negamax answers each move of Connect Four, and must take a win in one."""

from easyAI import Negamax
from easyAI.games import ConnectFour


class Match:
    def __init__(self, seed):
        self.game = ConnectFour([None, None])

    def actions(self):
        return self.game.possible_moves()

    def act(self, column):
        self.game.play_move(column)
        if not self.over():
            could_win = any(self.wins(move) for move in self.actions())
            self.game.play_move(Negamax(3)(self.game))
            assert self.game.lose() or not could_win, "it passed up a win in one"

    def wins(self, move):
        (trial := self.game.copy()).play_move(move)
        return trial.lose()

    def observe(self):
        return {"board": self.game.board}

    def over(self):
        return self.game.is_over()
