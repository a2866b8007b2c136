"""The parts of the command that wait for the player."""
