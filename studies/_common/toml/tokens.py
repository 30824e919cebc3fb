"""A scan of TOML text in linear time, for what the parser cannot say or cannot bear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A string need not be closed, so that no match fails after a long look ahead.
_TOKEN = re.compile(
    "|".join(
        [
            r"(?P<comment>#.*+)",
            r'(?P<string>"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}'
            r"|'''(?:[^']++|'(?!''))*+'{0,5}"
            r'|"(?:[^"\\\n]++|\\.?)*+"?'
            r"|'[^'\n]*+'?)",
            r"(?P<dot>\.)",
            r"(?P<end>[\n=,])",
            r"""(?P<bare>[^#"'.\n=,]++)""",
        ]
    )
)


class Token(NamedTuple):
    kind: str  # comment, string, dot, end (of a key or a value) or bare
    text: str
    line: int


def tokens(text: str) -> Iterator[Token]:
    line = 1
    for token in _TOKEN.finditer(text):
        yield Token(token.lastgroup or "", token[0], line)
        line += token[0].count("\n")
