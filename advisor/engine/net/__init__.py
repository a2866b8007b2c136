"""The value net, thinking with it, and its training."""
