"""Seeds `random` in a text program that is written in Python, so that a hunt can repeat a game."""

import os
import random

random.seed(int(os.environ.get("TANDEM_SEED", "0")))
