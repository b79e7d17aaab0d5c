from celery import shared_task

from accounts import deletion


@shared_task
def remove_idle_guests() -> int:
    deletion.remove_expired_sessions()
    return deletion.remove_idle_guests()
