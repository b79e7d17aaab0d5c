from puzzles.studio.models.drafts import Draft
from puzzles.studio.models.own_puzzles import Outcome, OutsideGrid, OwnPuzzle
from puzzles.studio.models.publications import Publication, Review

__all__ = ["Draft", "Outcome", "OutsideGrid", "OwnPuzzle", "Publication", "Review"]
