"""From a game's record to its review."""
