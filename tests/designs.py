"""A design that is within every limit, and yet needs more participants than there are slots."""

_NAMES = [f"c{number}" for number in range(30)]
TOO_LARGE = {
    "conditions": [{"name": name, "assisted": False} for name in _NAMES],
    "groups": [{"name": f"g{n}", "matches": _NAMES[: (30, 13)[n % 2]]} for n in range(40)],
}
