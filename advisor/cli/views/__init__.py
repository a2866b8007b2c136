"""Results drawn on the terminal."""
