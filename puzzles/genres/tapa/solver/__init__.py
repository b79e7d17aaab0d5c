"""Grade a board by its techniques, or search it for solutions."""
