"""What a move does, in a game's own terms. Each reason is a fact that follows from the rules."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
