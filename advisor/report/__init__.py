"""A review as one self-contained web page."""
