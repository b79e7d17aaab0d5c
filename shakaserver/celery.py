import os
from typing import Any

from celery import Celery
from celery.signals import task_postrun, worker_init
from django.db import close_old_connections, connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shakaserver.settings")

app = Celery("shakaserver")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_init.connect
def start_without_connections(**kwargs: Any) -> None:
    """Celery takes an open one for a parent's, and closes its socket without telling the pool."""
    connections.close_all()


@task_postrun.connect
def give_back_connections(task: Any, **kwargs: Any) -> None:
    """As a request does. Celery would close the whole pool, and connect anew for each task."""
    if not task.request.is_eager:
        close_old_connections()
