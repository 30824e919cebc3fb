"""How large a rule sheet and its game may be. docs/games.md states these."""

FILE_BYTES = 1_000_000
LENGTH = 900  # moves in a game; the search's scores have room for fewer than 1,000
MOST_MOVES = 32_767  # that a search can number

# A sheet's `limit` multiplies the rest, by up to this.
MOST_FACTOR = 20
GROUND_RULES, FACTS, BYTES = 1_000_000, 20_000, 2 << 30
SECONDS = 60  # of the processor's time, for a join that gives no rules to count


def too_large(cause: str) -> str:
    return (
        f"it is too large: {cause}. To allow five times as much, write `limit = 5` in a file "
        "beside it, whose name ends in .look.toml"
    )
