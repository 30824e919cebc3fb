"""Games from rule sheets in the Game Description Language.

A sheet is read (`syntax`), checked (`logic`), grounded by clingo (`grounding`), and turned into a
propositional network (`propnet`, `packing`). One set of kernels (`kernels`) plays every propnet,
for one state (`packed`) or for 64 (`evaluation`). `chart` guesses its board, helped by its `look`.
`source` reads the sheets, and `game` ties all of this together.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
