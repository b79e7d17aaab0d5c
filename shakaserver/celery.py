import os
from typing import Any

from celery import Celery
from celery.signals import task_postrun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shakaserver.settings")

app = Celery("shakaserver")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@task_postrun.connect
def give_back_connections(task: Any, **kwargs: Any) -> None:
    """As a request does. Celery would close the whole pool, and connect anew for each task."""
    if not task.request.is_eager:
        close_old_connections()
