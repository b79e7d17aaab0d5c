from accounts.models import User


def merge_guest(guest: User, user: User) -> None:
    """Where both voted on a puzzle, the account's vote stands."""
    guest.votes.exclude(puzzle__in=user.votes.values("puzzle")).update(player=user)
    guest.reports.update(player=user)
