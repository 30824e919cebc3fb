"""Making other people's text safe to store and to show."""

import re
from typing import Any


def encodable(value: Any) -> Any:
    """Text, or what JSON can hold, with each lone surrogate written as its escape.

    A string may hold those, as for a file name's undecodable bytes, and UTF-8 cannot.
    """
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    if isinstance(value, dict):
        return {encodable(key): encodable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [encodable(item) for item in value]
    if isinstance(value, tuple):
        return tuple(encodable(item) for item in value)
    return value


def printable(text: str) -> str:
    """Other people's words may hold what would steer a terminal, or spoil an XML file."""
    return re.sub(r"[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", "?", text)
