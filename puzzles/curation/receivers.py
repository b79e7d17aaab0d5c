from typing import Any

from django.apps import AppConfig
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.db.models.signals import post_migrate, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested, guest_merging
from puzzles.curation.curators import create_curators, keep_log_of
from puzzles.curation.export import export_feedback
from puzzles.curation.merge import merge_guest


@receiver(guest_merging)
def move_feedback(guest: User, user: User, **kwargs: Any) -> None:
    merge_guest(guest, user)


@receiver(export_requested)
def add_feedback(user: User, **kwargs: Any) -> dict[str, Any]:
    return export_feedback(user)


@receiver(pre_delete, sender=User)
def keep_log(instance: User, **kwargs: Any) -> None:
    keep_log_of(instance)


@receiver(post_migrate, sender=global_apps.get_app_config("curation"))
def add_curators(sender: AppConfig, using: str, apps: Apps = global_apps, **kwargs: Any) -> None:
    try:
        apps.get_model(sender.label, "Report")
    except LookupError:
        return  # The app was migrated back to before its tables.
    create_curators(using)
