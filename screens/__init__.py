"""Draws screens of made-up Klondike programs, and trains the picture reader's nets on them. Not installed."""
