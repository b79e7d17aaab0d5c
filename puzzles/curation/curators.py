"""The group that may use the whole desk, and nothing that concerns accounts."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

GROUP_NAME = "Curators"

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
