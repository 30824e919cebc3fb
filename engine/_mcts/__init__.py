"""Monte Carlo tree search, with proofs and an exact solver."""
