"""Many games at once: bench, compare, ablate, tune and train."""
