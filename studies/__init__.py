"""Experiments and their data. What it exports is public, and docs/python.md describes it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
