"""The ways that a hunt takes on Windows, taken on any system."""

import json
import os
import sys

import pytest

from tandem.studies._batch.adapters.interface import Failure
from tandem.studies._batch.adapters.terminal import Terminal
from tandem.studies._batch.game_hunt.replay import _pasteable, _read
from tandem.studies._common import command_lines

ASKING = r"""
import time
time.sleep(0.7)
while input("\u2192 Go on? (y/n) ") == "y":
    print("On you go.")
1 / 0
"""


def test_replayed_actions_hold_nothing_that_a_shell_would_change(monkeypatch):
    monkeypatch.setattr(command_lines, "WINDOWS", True)
    actions = ['say "hi"', "it's", "%PATH% !x! $y `z`", "ends in \\", '\\"', "→"]
    option, _, quoted = _pasteable(["--actions", json.dumps(actions)]).partition(" ")
    assert (option, quoted[0], quoted[-1]) == ("--actions", '"', '"')
    assert not set(quoted[1:-1]) & set('"%!$`')
    assert _read(quoted[1:-1]) == actions


def test_a_slow_text_program_is_driven_through_pipes(monkeypatch, tmp_path):
    monkeypatch.delattr(os, "openpty", raising=False)
    (file := tmp_path / "asking.py").write_text(ASKING)
    command = [sys.executable, str(file)]
    terminal = Terminal({"command": command, "exit_statuses": [0], "prompts": [], "seeding": ""})
    play = terminal.start(0)
    try:
        assert play.game.prompt == "→ Go on? (y/n)"
        play.game.act("y")
        assert "On you go." in play.game.screen
        with pytest.raises(Failure, match=r"ZeroDivisionError at asking\.py:6"):
            play.game.act("n")
    finally:
        terminal.close(play)
