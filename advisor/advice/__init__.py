"""Hints, solutions and reviews: positions in, plain typed results out."""
