"""A propnet is one array of 32-bit numbers. These are the places in its header.

Node 0 is always true. Then come a node for each fact, one for each move that could be made, and
the gates. A literal is twice a node, plus one for its negation. A gate is the AND of four literals.

The gates lie in four parts, each a list of blocks: where it starts, where it stops, and whether it
is recursive and so runs until nothing changes.
"""

FACTS, MOVES, SECONDS_MOVES = range(3)  # two counts, and the number of the second's first move
FIRST_GATE, NODES, TERMINAL = range(3, 6)  # two nodes, and a literal
FIRSTS_IDLE, SECONDS_IDLE = 6, 7  # a literal that holds when the player's idle move is legal
# Where the lists begin: a literal for each fact, one for each move, (player, value, literal) for
# each goal, and the gates.
NEXT, LEGAL, GOALS, GATES = range(8, 12)
# Where each part's blocks begin. INSPECTION gives the legal moves and whether the game is over,
# SCORING the goals, and STEPPING the next state. SHARED is what STEPPING and another part need.
SHARED, INSPECTION, SCORING, STEPPING, END = range(12, 17)
HEADER = 17

TRUE, FALSE = 0, 1
FAN_IN = 4
