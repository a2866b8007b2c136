"""Exact verdicts and wins, with every card in view."""
