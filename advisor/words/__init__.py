"""Sentences for moves, reasons and errors, in the reader's language."""
