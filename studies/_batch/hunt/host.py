"""Runs a Python function as a program of the line protocol, so that it can hang or die alone."""

import json
import random
import sys

import numpy as np

from tandem.games._core.state import Game, load, replay
from tandem.games._gdl.source import named_sheet
from tandem.studies._common.errors import CodeError
from tandem.studies._common.hosting import follow_owner, private_streams
from tandem.studies._common.own_code import describe, load_function, one_line
from tandem.studies._match.notation import split_moves


def serve(text: str) -> None:
    follow_owner()
    requests, answers = private_streams()
    name, sheet = requests.readline().split()[1], json.loads(requests.readline())
    game = load(Game(name, sheet and named_sheet(name, sheet)))
    state = game.start()
    try:
        choose = load_function(text, ".")
    except CodeError as error:
        print(one_line(error, limit=1000), file=answers)
        return
    print("ready", file=answers)
    for line in requests:
        word, *rest = line.split()
        if word == "new":
            random.seed(int(rest[0]))
            np.random.seed(int(rest[0]))
        elif word == "position":
            state = replay(game, split_moves([" ".join(rest)]))
        elif word == "go":
            try:
                move = choose(state)
            except (Exception, SystemExit) as error:
                print("!", json.dumps(describe(error), ensure_ascii=False), file=answers)
            else:
                plain = isinstance(move, str) and move.strip().replace("+", "").replace("-", "")
                tidy = plain and plain.isprintable() and plain[0] not in "#!"
                print(
                    move.strip()[:1000]
                    if tidy
                    else one_line(f"the {type(move).__name__} {one_line(move, repr, 60)}"),
                    file=answers,
                )


if __name__ == "__main__":
    serve(sys.argv[1])
