"""What is computed in the place of people: simulated participants, M, and missing grades."""
