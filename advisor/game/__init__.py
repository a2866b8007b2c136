"""The rules in plain, immutable Python: the authority on what is legal."""
