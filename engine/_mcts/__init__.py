"""Monte Carlo tree search, with proofs and an exact solver."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
