import os

os.environ.setdefault("SECRET_KEY", "only-for-tests")

from shakaserver.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
