"""The sample games, installed as advisor.samples."""
