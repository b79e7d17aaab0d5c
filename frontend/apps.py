from django.apps import AppConfig
from django.urls import register_converter

from frontend.converters import GenreConverter


class FrontendConfig(AppConfig):
    name = "frontend"

    def ready(self) -> None:
        register_converter(GenreConverter, "genre")
