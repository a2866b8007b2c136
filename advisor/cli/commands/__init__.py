"""One function a command: its options, a call to the library, and a view."""
