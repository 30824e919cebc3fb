"""What an adviser is."""

INTERVALS = 3  # into which the adviser's budget is cut
