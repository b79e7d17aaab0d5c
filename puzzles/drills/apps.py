from importlib import import_module

from django.apps import AppConfig


class DrillsConfig(AppConfig):
    name = "puzzles.drills"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
