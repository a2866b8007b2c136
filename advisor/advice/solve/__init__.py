"""Solving: whether a position can be won, in how few moves, and if not, why and for how many cards."""
