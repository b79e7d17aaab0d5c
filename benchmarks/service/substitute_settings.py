from benchmarks.service.settings import *  # noqa: F403
from shakaserver.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.service.substitutes.SubstitutesConfig"]
