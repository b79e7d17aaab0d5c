from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    on_leaderboards = models.BooleanField("show me on leaderboards", default=True)

    @property
    def display_name(self) -> str:
        return f"Guest {self.pk}" if self.is_guest else self.username
