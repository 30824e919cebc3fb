"""What runs without a person: hunts, tuning, evolution, crafting, contests and benchmarks."""
