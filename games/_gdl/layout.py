"""A propnet is one array of 32-bit numbers. These are the places in its header.

Node 0 is always true. Then come a node for each fact, one for each move that could be made, and
the gates. A literal is twice a node, plus one for its negation. A gate is the AND of four literals.

The gates lie in four parts, each a list of blocks: where it starts, where it stops, and whether it
is recursive and so runs until nothing changes.

After that comes the same circuit in a packed form, which `packing` describes.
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
# For the packed form, whose places in a state are offsets in bytes: the state's size, and where it
# has a word that is 1, the moves that are made, the next facts, the legal moves, the goals that
# hold, and whether the game is over.
SIZE, ONE, MADE, NEXT_FACTS, LEGAL_MOVES, GOALS_HELD, OVER = range(17, 24)
FIRSTS_IDLE_BIT, SECONDS_IDLE_BIT = 24, 25  # counted in bits
VECTORS = 26  # where they begin
# Where the sections of each program begin. The first has the shared part too.
INSPECTING, SCORING_PACKED, STEPPING_PACKED, END_PACKED = range(27, 31)
HEADER = 31

SECTION = 4  # numbers: where its probes start and stop, and the offsets that its recursion spans
# Numbers: its offset and that of its vectors; and unless 0, the offset of the bundle that it
# completes and the bits to invert there.
PROBE = 4
VECTOR_BYTES = 96  # of a probe: for each gate a byte's index, the bits wanted, and their mask

TRUE, FALSE = 0, 1
FAN_IN = 4
