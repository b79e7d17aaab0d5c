from importlib import import_module

from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "puzzles.rooms"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
