from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "puzzles.clubs"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
        import_module(f"{self.name}.contests.receivers")
