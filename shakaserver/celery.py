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
    """Celery takes an open connection for a parent's, and shuts it without telling the pool."""
    connections.close_all()


@task_postrun.connect
def give_back_connections(task: Any, **kwargs: Any) -> None:
    """A task returns its connection as a request does. Celery would close the whole pool."""
    if not task.request.is_eager:
        close_old_connections()
