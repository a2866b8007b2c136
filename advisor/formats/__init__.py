"""Text and files: positions, records, weights and other programs' deals."""
