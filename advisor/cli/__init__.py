"""The commands and their terminal output. No game logic lives here."""
