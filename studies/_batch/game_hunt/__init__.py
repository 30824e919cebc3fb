"""Hunting bugs in a game itself. The game runs in a process of its own, which holds the `probe`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
