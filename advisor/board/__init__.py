"""The compact position and its named bit tricks: plain Python, until the engine compiles it."""
