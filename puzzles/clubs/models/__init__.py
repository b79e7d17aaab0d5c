from puzzles.clubs.models.clubs import Club, Membership
from puzzles.clubs.models.contests import Answer, Contest, ContestPuzzle, ContestState, Entrant

__all__ = ["Answer", "Club", "Contest", "ContestPuzzle", "ContestState", "Entrant", "Membership"]
