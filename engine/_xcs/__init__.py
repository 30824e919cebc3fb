"""XCS, as in Butz and Wilson's algorithmic description, with the checks of Novak and Fister."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
