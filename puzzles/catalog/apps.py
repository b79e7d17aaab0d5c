from typing import Any

from django.apps import AppConfig
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.db.models.signals import post_migrate
from django.urls import register_converter

from puzzles.catalog.converters import DateConverter


class CatalogConfig(AppConfig):
    name = "puzzles.catalog"

    def ready(self) -> None:
        register_converter(DateConverter, "isodate")
        post_migrate.connect(self.create_pools, sender=self)

    def create_pools(self, *, using: str, apps: Apps = global_apps, **kwargs: Any) -> None:
        """Pools and slots follow the genres' lineups, so a new genre needs no migration."""
        try:
            apps.get_model(self.label, "Slot")
        except LookupError:
            return  # The app was migrated back to before its tables.
        for name in ("Pool", "Slot"):
            model: Any = self.get_model(name)
            model.objects.using(using).create_missing()
