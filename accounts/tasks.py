from celery import shared_task

from accounts import services


@shared_task
def remove_idle_guests() -> int:
    services.remove_expired_sessions()
    return services.remove_idle_guests()
