"""A string may hold lone surrogates, as for a file name's undecodable bytes. UTF-8 cannot."""

from typing import Any


def encodable(value: Any) -> Any:
    """Text, or what JSON can hold, with each lone surrogate written as its escape."""
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    if isinstance(value, dict):
        return {encodable(key): encodable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [encodable(item) for item in value]
    if isinstance(value, tuple):
        return tuple(encodable(item) for item in value)
    return value
