"""What is kept for the player: their games, and all that helps them to get better."""
