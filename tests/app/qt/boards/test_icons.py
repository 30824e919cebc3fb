"""What the start screen needs from the boards, before any game is loaded."""

import subprocess
import sys

from tandem.app.qt._boards import game_icon, piece_icon

STYLES = ["tictactoe", "nineboard", "connect4", "reversi", "pentago", "cephalopod", "tictacchess"]


def test_icons_differ_between_styles_and_between_sides(qapp):
    emblems = [game_icon(style, 48).toImage() for style in STYLES]
    assert all(emblems.count(emblem) == 1 for emblem in emblems)
    assert all(emblem.deviceIndependentSize().width() == 48 for emblem in emblems)
    for style in STYLES:
        assert piece_icon(style, 0, "", 20).toImage() != piece_icon(style, 1, "", 20).toImage()


def test_importing_the_boards_does_not_load_numba():
    script = "import sys, tandem.app.qt._boards; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
