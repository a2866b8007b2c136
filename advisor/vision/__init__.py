"""A picture in, a position and its doubts out."""
