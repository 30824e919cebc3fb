"""The compiled parts of the search. `uct` is the place to start reading."""
