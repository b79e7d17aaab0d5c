from puzzles.clubs.models.clubs import Club, Membership

__all__ = ["Club", "Membership"]
