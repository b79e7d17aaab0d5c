"""Keeping the desk's log when a curator's account goes."""

from django.contrib.admin.models import LogEntry

from accounts.models import User

# No account's name may hold a colon, so nobody can take one of these or pass for it.
DELETED = "deleted:"


def keep_log_of(user: User) -> None:
    """Hand the entries to a stand-in that cannot sign in, since each needs a user."""
    if user.is_guest or user.username.startswith(DELETED):
        return
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        stand_in = User.objects.create_user(_stand_in_name(user), is_active=False)
        entries.update(user=stand_in)


def _stand_in_name(user: User) -> str:
    """The number tells apart two accounts that had one name in turn."""
    number, longest = f" ({user.pk})", User._meta.get_field("username").max_length or 0
    return f"{DELETED} {user.username}"[: longest - len(number)] + number
