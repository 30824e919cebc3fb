"""Fuzzy rule tables, after Vorachart and Takagi: what they say, and the decision that follows."""
