"""How large a rule sheet and its game may be. docs/games.md states these."""

FILE_BYTES = 1_000_000
SECONDS, BYTES, GROUND_RULES = 30, 2 << 30, 1_000_000  # for grounding
FACTS, MOVES = 20_000, 30_000
LENGTH = 900  # moves in a game; the search's scores have room for fewer than 1,000
