"""All that the game can show. A message is one of these codes and up to four whole numbers."""

from enum import IntEnum, auto

DEVICES = (
    "warp engines",
    "short-range sensors",
    "long-range sensors",
    "phasers",
    "torpedo tubes",
    "damage control",
    "shield control",
    "computer",
)
ENGINES, SHORT_SCAN, LONG_SCAN, PHASERS, TUBES, DAMAGE_CONTROL, SHIELD_CONTROL, COMPUTER = range(8)
CONDITIONS = ("docked", "RED", "yellow", "green")
DOCKED, RED, YELLOW, GREEN = range(4)
OUTSIDE = -1  # in place of the code of a quadrant beyond the galaxy's edge


class Say(IntEnum):
    # Refusals. The command has cost nothing.
    OUT_OF_ORDER = auto()
    WARP_LIMITED = auto()
    BAD_COURSE = auto()
    BAD_WARP = auto()
    TOO_LITTLE_ENERGY = auto()
    NO_KLINGON = auto()
    NO_BASE = auto()
    NO_TORPEDO = auto()
    NO_REPAIR = auto()
    CANCELLED = auto()
    # Questions, asked when a command comes without one of its numbers.
    ASK_COURSE = auto()
    ASK_WARP = auto()
    ASK_PHASERS = auto()
    ASK_SHIELDS = auto()
    ASK_FUNCTION = auto()
    # Everything else.
    BRIEFING = auto()
    ENTERING = auto()
    COMBAT_AREA = auto()
    SHIELDS_LOW = auto()
    DOCKING = auto()
    BLIND = auto()
    MAP = auto()  # the ship's sector, and the Klingons, the base and the stars as bits
    POSITION = auto()
    SUPPLIES = auto()
    SCAN_ROW = auto()
    BLOCKED = auto()
    EDGE = auto()
    REPAIRED = auto()
    DAMAGED = auto()
    IMPROVED = auto()
    INACCURATE = auto()
    UNHARMED = auto()
    WOUNDED = auto()
    KILLED = auto()
    TRACK = auto()
    MISSED = auto()
    ABSORBED = auto()
    BASE_DESTROYED = auto()
    SHELTERED = auto()
    HIT = auto()
    SHIELDS = auto()
    DEVICE = auto()
    OFFER = auto()
    OVERHAULED = auto()
    CHART = auto()
    STATUS = auto()
    KLINGON_BEARING = auto()
    BASE_BEARING = auto()
    CALCULATOR = auto()
    REGIONS = auto()
    WON = auto()
    DESTROYED = auto()
    OUT_OF_TIME = auto()
    STRANDED = auto()
    RESIGNED = auto()


LAST_QUESTION = int(Say.ASK_FUNCTION)  # a screen that ends with this or less: nothing was done

# A field in braces names the form in which `screen` shows the message's next number.
WORDING = {
    Say.OUT_OF_ORDER: "Out of order: {device}.",
    Say.WARP_LIMITED: "The warp engines are damaged, and give warp 0.2 at most.",
    Say.BAD_COURSE: "A course is a number from 1 to 9.",
    Say.BAD_WARP: "Warp is a number from 0 to 8.",
    Say.TOO_LITTLE_ENERGY: "There is not enough energy: {number} units are available.",
    Say.NO_KLINGON: "There is no Klingon in this quadrant.",
    Say.NO_BASE: "There is no starbase in this quadrant.",
    Say.NO_TORPEDO: "No torpedo is left.",
    Say.NO_REPAIR: "No repair is on offer.",
    Say.CANCELLED: "Nothing changes.",
    Say.ASK_COURSE: "Course (1 to 9)?",
    Say.ASK_WARP: "Warp (0 to {tenths})?",
    Say.ASK_PHASERS: "Energy to fire (0 to {number})?",
    Say.ASK_SHIELDS: "Energy for the shields (0 to {number})?",
    Say.ASK_FUNCTION: (
        "Function (0 chart, 1 status, 2 Klingons, 3 starbase, 4 calculator, 5 regions, -1 none)?"
    ),
    Say.BRIEFING: (
        "Klingons to destroy: {number}. It is stardate {number}, and your time ends at {number}. "
        "Starbases: {number}."
    ),
    Say.ENTERING: "Now in quadrant {place}.",
    Say.COMBAT_AREA: "Red alert: there are Klingons here.",
    Say.SHIELDS_LOW: "The shields are dangerously low.",
    Say.DOCKING: "Docked and resupplied. The shields are down.",
    Say.BLIND: "The short-range sensors show nothing.",
    Say.POSITION: "Stardate {tenths}   Condition {condition}   Quadrant {place}   Sector {place}",
    Say.SUPPLIES: "Torpedoes {number}   Energy {number}   Shields {number}   Klingons {number}",
    Say.SCAN_ROW: "| {code} | {code} | {code} |",
    Say.BLOCKED: "The way is blocked. The ship stops in sector {place}.",
    Say.EDGE: "The galaxy ends here. The ship stops in sector {place}.",
    Say.REPAIRED: "Repaired: {device}.",
    Say.DAMAGED: "Damaged: {device}.",
    Say.IMPROVED: "In a better state: {device}.",
    Say.INACCURATE: "Without the computer, the phasers aim badly.",
    Say.UNHARMED: "The Klingon in sector {place} is unharmed.",
    Say.WOUNDED: "The Klingon in sector {place} takes {number} units, and has {number} left.",
    Say.KILLED: "The Klingon in sector {place} is destroyed.",
    Say.TRACK: "  The torpedo reaches {place}",
    Say.MISSED: "The torpedo misses.",
    Say.ABSORBED: "The star in sector {place} absorbs the torpedo.",
    Say.BASE_DESTROYED: "You have destroyed the starbase.",
    Say.SHELTERED: "The starbase shields the ship.",
    Say.HIT: "Hit from sector {place} by {number} units. Shields {number}.",
    Say.SHIELDS: "The shields are at {number} units.",
    Say.DEVICE: "  State of {device}: {hundredths}",
    Say.OFFER: "The starbase offers to mend the ship in {hundredths} stardates.",
    Say.OVERHAULED: "Everything works again.",
    Say.STATUS: "Klingons left: {number}. Stardates left: {tenths}. Starbases: {number}.",
    Say.KLINGON_BEARING: "Klingon: course {hundredths}, distance {hundredths}.",
    Say.BASE_BEARING: "Starbase: course {hundredths}, distance {hundredths}.",
    Say.WON: "That was the last Klingon. You have won, with a rating of {number}.",
    Say.DESTROYED: "The ship is destroyed.",
    Say.OUT_OF_TIME: "Your time has run out.",
    Say.STRANDED: "The ship is stranded, without the energy to move.",
    Say.RESIGNED: "You have resigned.",
}
