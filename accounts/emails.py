from allauth.account.models import EmailAddress

from accounts.models import User


def email_status(user: User) -> tuple[str, str]:
    """The confirmed address and the one that awaits confirmation. Either may be empty."""
    confirmed, pending = EmailAddress.objects.get_verified(user), EmailAddress.objects.get_new(user)
    if confirmed:
        return confirmed.email, pending.email if pending else ""
    # An address that staff gave has no row in allauth's table until allauth first needs one.
    return "", pending.email if pending else user.email


def forget_former_emails(user: User) -> None:
    """Stop addresses that staff have replaced from signing in or resetting the password."""
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
