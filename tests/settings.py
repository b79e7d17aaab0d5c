"""The product's settings, cut off from the developer's own data, `.env` file and Redis."""

import atexit
import os
import shutil
import tempfile

from tests.support import SECRET_KEY

_data_dir = tempfile.mkdtemp(prefix="shaka-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ.update(
    SHAKA_DATA_DIR=_data_dir,
    SHAKA_ENV_FILE=os.devnull,
    SECRET_KEY=SECRET_KEY,
    ALLOWED_HOSTS="testserver,localhost,127.0.0.1",
    SHAKA_PLAIN_HTTP="true",
    SHAKA_POOL_STYLE="plain",
    REDIS_URL="",
    TIME_ZONE="UTC",
)

from shakaserver.settings import *  # noqa: E402, F403
from shakaserver.settings import DATABASES, INSTALLED_APPS  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because the threads of a live server cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support"]  # For its `flush` command.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STATIC_URL = "/static/"
WHITENOISE_AUTOREFRESH = True
# Tests patch the engine, and play faster than any person.
ENGINE_PROCESSES = 0
LEAST_CPU_SHARE = 1
