from importlib import import_module

from django.apps import AppConfig


class CurationConfig(AppConfig):
    name = "puzzles.curation"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
