"""Shakashaka: place black triangles until all the white is rectangles."""

from puzzles.engine.genre import Genre
from puzzles.genres.shakashaka.genre import Shakashaka

GENRE: Genre = Shakashaka()
