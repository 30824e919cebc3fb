"""The hunts of try_windows.py: what goes wrong on Windows, if it is treated like other systems."""

import re
import shutil

from build_lab import PYTHON, ROOT
from wine import Lab, TrialError, expect

PROGRAM = """\
import subprocess, sys, time
for line in sys.stdin:
    word, *rest = line.split()
    if word == "game":
        print("ready", flush=True)
    elif word == "legal":
        move = rest[0]
    elif word == "go" and sys.argv[1] == "to hang":
        code = "import time; open('started', 'w'); time.sleep(600)"
        subprocess.Popen([sys.executable, "-c", code, "a-child-of-the-bot"])
        time.sleep(600)
    elif word == "go":
        print("# →", move, file=sys.stderr)
        print("# →", move)
        print(move, flush=True)
"""
FUNCTION = """\
def choose(state):
    print("→", move := state.legal_moves()[0])
    return move
"""
ODD_GAME = """\
ACTIONS = ['say "hi" & go', "100%PATH%", "it's <→>", "a\\\\b ^ c|d!"]

class Odd:
    def __init__(self, seed):
        self.step, self.over = 0, False

    def actions(self):
        return ACTIONS

    def act(self, action):
        print("→", action)
        self.step = self.step + 1 if action == ACTIONS[self.step] else 0

    def observe(self):
        return {"next": ACTIONS[self.step]}
"""
TEXT_GAME = """\
while (answer := input("→ Go on? (y/n) ")) != "n":
    pass
1 / 0
"""
_FEW_GAMES = ("--agent", "random", "--games", 5, "--workers", 1)


def _program(lab: Lab, argument: str) -> str:
    (lab.desk / "my bot.py").write_text(PROGRAM, "utf-8")
    return f'exec:"{lab.wine.name(lab.folder / PYTHON)}\\python.exe" "my bot.py" "{argument}"'


def _replays(lab: Lab, report: str, fault: str) -> None:
    if not (fault in report and (line := re.search(r"tandem replay .*", report))):
        raise TrialError(report)
    said = lab.typed(line[0].strip())
    expect("still fails" in said, said)


def readme(lab: Lab) -> None:
    """The README's hunt, and its Replay command in cmd.exe"""
    shutil.copy(ROOT / "docs/examples/shop.py", lab.desk)
    report = lab.tandem("hunt", "shop.py:Shop", "--games", 3000, status=1)
    _replays(lab, report, "ZeroDivisionError at shop.py:13")


def odd_actions(lab: Lab) -> None:
    """A Replay command with all that cmd.exe takes for its own"""
    (lab.desk / "odd game.py").write_text(ODD_GAME, "utf-8")
    report = lab.tandem("hunt", "odd game.py:Odd", "--games", 300, status=1)
    _replays(lab, report, "IndexError at odd game.py")


def arrows(lab: Lab) -> None:
    """Bots that print an arrow, one of them with quotes in its exec: target"""
    (lab.desk / "bot.py").write_text(FUNCTION, "utf-8")
    for target in ("bot.py:choose", _program(lab, "to play")):
        features = ("--feature", "no-crash", "--feature", "legal")
        lab.tandem("hunt", "tictactoe", "--target", target, *features, *_FEW_GAMES)


def quoted_target(lab: Lab) -> None:
    """A Replay command with quotes in its target"""
    target = _program(lab, "to play")
    report = lab.tandem("hunt", "tictactoe", "--target", target, *_FEW_GAMES, status=1)
    _replays(lab, report, "never-loses")


def hung_bot(lab: Lab) -> None:
    """A hung bot that has started another program"""
    target = _program(lab, "to hang")
    words = ("--target", target, *_FEW_GAMES, "--games", 1, "--seat", "first", "--timeout", 5)
    report = lab.tandem("hunt", "tictactoe", *words, status=1)
    expect("no answer within" in report and (lab.desk / "started").exists(), report)
    expect(not lab.wine.is_running("a-child-of-the-bot"), "the bot's child has survived")


def text_program(lab: Lab) -> None:
    """A text program"""
    (lab.desk / "text.py").write_text(TEXT_GAME, "utf-8")
    game = f"exec:'{lab.wine.name(lab.folder / PYTHON)}\\python.exe' text.py"
    report = lab.tandem("hunt", game, "--games", 5, status=1)
    _replays(lab, report, "ZeroDivisionError at text.py:3")


HUNTS = readme, odd_actions, arrows, quoted_target, hung_bot, text_program
