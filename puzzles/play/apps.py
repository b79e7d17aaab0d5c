from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "puzzles.play"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
