"""The rules of Windows, on any system. scripts/try_windows.py gives such lines to cmd.exe."""

import pytest

from tandem.engine._common.errors import SettingsError
from tandem.studies._common import command_lines
from tandem.studies._common.command_lines import command_line, split_command


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(command_lines, "WINDOWS", True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"C:\bots\bot.exe --fast", [r"C:\bots\bot.exe", "--fast"]),
        (r'"C:\Program Files\bot.exe" "a b"', [r"C:\Program Files\bot.exe", "a b"]),
        (r"'C:\my bots\' 'say " + '"hi"' + "'", ["C:\\my bots\\", 'say "hi"']),
        (r'C:\O\'Neil\bot --name="a b" ""', [r"C:\O\'Neil\bot", "--name=a b", ""]),
    ],
)
def test_quotes_group_and_backslashes_stay(text, words):
    assert split_command(text, "exec:", "") == words


@pytest.mark.parametrize(
    ("text", "message"), [('bot "a b', "closing"), ("'bot a", "closing"), (" ", "needs a command")]
)
def test_what_is_no_command_is_refused(text, message):
    with pytest.raises(SettingsError, match=message):
        split_command(text, "exec:", "")


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\bots\bot.py:choose", r"C:\bots\bot.py:choose"),
        ("b2,a1", '"b2,a1"'),
        ("", '""'),
        ('exec:"my bot" & more', '"exec:""my bot"" & more"'),
        ("my bots\\", '"my bots\\\\"'),
        ("100%PATH%", '"100"^%"PATH"^%'),
    ],
)
def test_a_word_is_quoted_for_cmd(word, typed):
    assert command_line(["tandem", word]) == f"tandem {typed}"
