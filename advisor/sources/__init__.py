"""Opens what the player gives: files, pictures, the clipboard and the screen. Nothing below this package does."""
