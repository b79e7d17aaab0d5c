"""The real settings, with the baseline view added."""

from shakaserver.settings import *  # noqa: F403
from shakaserver.settings import REST_FRAMEWORK

ROOT_URLCONF = "benchmarks.service.urls"

# Every simulated player comes from one address. The limits are still counted.
REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] |= {
    "new_guest": "100000/hour",
    "new_attempt": "10000/min",
    "new_room": "10000/min",
}
