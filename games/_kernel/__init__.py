"""What every game's compiled rules are built from.

A game module imports nothing of Tandem's from outside this folder: the cache of compiled code is
keyed on these files and the game's own.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
