"""From a position to its hint. The adviser calls the other files, in the order that it lists them."""
