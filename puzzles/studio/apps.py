from importlib import import_module

from django.apps import AppConfig


class StudioConfig(AppConfig):
    name = "puzzles.studio"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
