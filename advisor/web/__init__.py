"""The server, its page, and the review that is saved as one file."""
