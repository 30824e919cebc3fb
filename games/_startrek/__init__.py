"""Star Trek, by the rules of Mayfield, Leedom and Ahl's listing of 1978, with its defects mended.

It is a game for one, so it stands outside the contract of the board games. `rules.obey` carries out
a command and leaves the screen as a list of messages. `console` turns those into text and prompts.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
