"""Games from rule sheets in the Game Description Language.

A sheet is read (`syntax`), checked (`logic`), grounded by clingo (`grounding`), and turned into a
propositional network (`propnet`). One set of kernels (`evaluation`, `kernels`) plays every propnet.
`source` reads the sheets, and `game` ties all of this together.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
