"""From a position to its hint: the `adviser` has a `ranking` order the lines, and the `coach` explain them."""
