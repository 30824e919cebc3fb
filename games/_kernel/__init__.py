"""What every game's compiled rules are built from."""

import time

# This package is imported before any kernel is, so a file that is older is the one that runs.
IMPORTED_AT = time.time()
