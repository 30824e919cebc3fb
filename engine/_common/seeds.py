"""Seeds for every purpose, from one."""

import hashlib


def derive_seed(seed: int, *labels: str | int) -> int:
    """An unrelated seed for each purpose. It has 63 bits, which SQLite can store."""
    text = "/".join(map(str, (seed, *labels)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1
