"""How the solver holds a board."""
