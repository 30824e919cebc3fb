"""Testing a game's rules: the contract, and perft."""
