"""What every engine shares: seeds and errors."""
