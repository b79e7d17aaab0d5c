"""Explain the next mark on a player's board."""
