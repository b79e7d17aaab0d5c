from celery import shared_task

from accounts.arrivals import past_arrivals
from accounts.deletion import delete_idle_guests
from accounts.sessions import SessionStore


@shared_task
def remove_idle_guests() -> int:
    SessionStore.clear_expired()
    past_arrivals().delete()
    return sum(iter(delete_idle_guests, 0))
