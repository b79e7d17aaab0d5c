"""The Curators group, and what becomes of the log when a curator's account goes."""

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from accounts.models import User

GROUP_NAME = "Curators"
# No account's name may hold a colon, so nobody can take a stand-in's name.
DELETED = "deleted:"

# The whole desk, and nothing that concerns accounts.
RIGHTS = {
    "catalog": {
        "pool": ["view", "change"],
        "puzzle": ["view", "change"],
        "sharelink": ["view", "change"],
        "daily": ["view", "change"],
        "collection": ["view", "add", "change", "delete"],
    },
    "curation": {
        "import": ["view", "add", "delete"],
        "report": ["view", "change"],
        "outlier": ["view", "change"],
        "result": ["view", "change"],
        "action": ["view"],
    },
}


def create_curators(using: str) -> None:
    """Make the group, or give it any right that it lacks. Rights that an operator added stay."""
    group, _ = Group.objects.using(using).get_or_create(name=GROUP_NAME)
    for label, models in RIGHTS.items():
        # Django makes each app's permissions in turn, and may not have reached this one.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        names = [f"{verb}_{model}" for model, verbs in models.items() for verb in verbs]
        rights = Permission.objects.using(using).filter(content_type__app_label=label)
        group.permissions.add(*rights.filter(codename__in=names))


def keep_log_of(user: User) -> None:
    """Hand a user's log entries to a stand-in that cannot sign in, since each needs a user."""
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
