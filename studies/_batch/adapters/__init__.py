"""Every kind of game under test, behind one interface.

These modules run in the developer's own Python, from 3.10 on, where Tandem need not be installed.
So they import only the standard library and the game's own, except `native` and `sheet`.
"""
