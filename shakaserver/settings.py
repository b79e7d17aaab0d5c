from datetime import timedelta
from pathlib import Path

import environ
from platformdirs import user_data_path

env = environ.Env()

DATA_DIR = Path(env.str("SHAKA_DATA_DIR", default=str(user_data_path("shaka"))))
REDIS_URL = env.str("REDIS_URL", default="")
EMBEDDED = not REDIS_URL

SECRET_KEY = env.str("SECRET_KEY")
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
TIME_ZONE = env.str("TIME_ZONE", default="UTC")

INSTALLED_APPS = [
    "shakaserver",
    "frontend",
    "puzzles.curation",
    "puzzles.rooms",
    "puzzles.play",
    "puzzles.catalog",
    "accounts",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "shakaserver.input_limits.limit_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.GuestMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "shakaserver.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.player",
            ],
        },
    },
]

DATABASES = {"default": env.db("DATABASE_URL", default=f"sqlite:///{DATA_DIR}/shaka.sqlite3")}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_REDIRECT_URL = "/"

# A guest has nothing but this cookie, so it lasts as long as an idle guest is kept.
GUEST_LIFETIME = timedelta(days=90)
SESSION_COOKIE_AGE = int(GUEST_LIFETIME.total_seconds())

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Shaka] "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# The limits for an address leave room for a classroom behind it.
ACCOUNT_RATE_LIMITS = {
    "login": "200/m/ip",
    "login_failed": "100/m/ip,10/5m/key",
    "signup": "100/m/ip",
    "reset_password": "60/m/ip,5/m/key",
}

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BEAT_SCHEDULE = {
    "top-up-pools": {"task": "puzzles.catalog.tasks.top_up_pools", "schedule": 10},
    "schedule-dailies": {"task": "puzzles.catalog.tasks.schedule_dailies", "schedule": 60},
    "remove-idle-guests": {"task": "accounts.tasks.remove_idle_guests", "schedule": 3600},
}

# How many pools are filled at once, across all workers.
PARALLEL_FILLS = env.int("SHAKA_PARALLEL_FILLS", default=1 if EMBEDDED else 4)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.PlayerAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["shakaserver.api_parser.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "shakaserver.api_errors.handle",
    "NUM_PROXIES": 0,
    "DEFAULT_THROTTLE_CLASSES": ["accounts.throttling.PlayerThrottle"],
    # A view names its scope in `throttle_scope`, and is otherwise under "api".
    "DEFAULT_THROTTLE_RATES": {
        "api": "1200/min",
        "new_attempt": "120/min",
        "new_guest": "600/hour",
        "new_room": "30/min",
        "own_puzzle": "10/min",
        "feedback": "30/min",
        "export": "10/min",
    },
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Shaka",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["shakaserver.api_schema.add_error_responses"],
}
MAX_BODY_BYTES = 1024 * 1024
WEB_THREADS = 8
TRUSTED_PROXIES: list[str] = []
SOCKET_ROUTES = "puzzles.rooms.routing.websocket_urlpatterns"
CSRF_FAILURE_VIEW = "shakaserver.error_views.csrf_failure"
CHANNEL_LAYERS = {"default": {"BACKEND": "shakaserver.live.MemoryLayer"}}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    },
}
