"""Make puzzles from a recipe and a seed."""
