"""The `learned` referee: each move's practical Q, and apart from that its exact result."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
