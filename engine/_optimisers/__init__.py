"""A genetic algorithm and differential evolution."""
