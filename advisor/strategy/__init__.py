"""The nine tips as data: their weights, ranges and kinds of reason."""
