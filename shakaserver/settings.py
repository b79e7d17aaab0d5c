"""Every setting. docs/self-hosting.md describes those that come from the environment."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils.crypto import salted_hmac
from platformdirs import user_data_path

from shakaserver.config import data_folder, redis_url
from shakaserver.config import environment as env
from shakaserver.config.languages import offered_languages
from shakaserver.config.static_version import static_version

env.load_env_file()

DATA_DIR = Path(env.text("SHAKA_DATA_DIR", str(user_data_path("shaka")))).expanduser().absolute()
REDIS_URL = env.redis_url("REDIS_URL")
# Without Redis, tasks, cache and live events all stay inside the process that `up` runs.
EMBEDDED = not REDIS_URL

DEBUG = env.switch("SHAKA_DEBUG", default=False)
SECRET_KEY = env.text("SECRET_KEY") or data_folder.secret_key(DATA_DIR)
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [Path(__file__).parent / "locale"]
LANGUAGES = offered_languages(LANGUAGE_CODE, LOCALE_PATHS[0])
TIME_ZONE = env.time_zone("TIME_ZONE")
METRICS_TOKEN = env.text("SHAKA_METRICS_TOKEN")
WEB_THREADS = env.count("SHAKA_WEB_THREADS", default=8)
# Children of each web process, for hints and the like. One player can occupy only one.
ENGINE_PROCESSES = env.count("SHAKA_ENGINE_PROCESSES", default=2)
# The part of a core that one browser may use of a web process, however many others want it.
LEAST_CPU_SHARE = 0.025
# How many pools are filled at once, across all workers.
PARALLEL_FILLS = env.count("SHAKA_PARALLEL_FILLS", default=1 if EMBEDDED else 4)
# The style of the pools for which no curator has chosen one.
POOL_STYLE = env.choice("SHAKA_POOL_STYLE", ["composed", "plain"], default="composed")

# Application

INSTALLED_APPS = [
    "shakaserver",
    "frontend",
    "puzzles.clubs",
    "puzzles.curation",
    "puzzles.studio",
    "puzzles.rooms",
    "puzzles.drills",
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
    "shakaserver.ops.health.answer_probes",
    "shakaserver.ops.metrics.time_requests",
    "django.middleware.security.SecurityMiddleware",
    "shakaserver.http.middleware.CompressionMiddleware",
    "shakaserver.http.script_comments.drop_script_comments",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "accounts.languages.LanguageMiddleware",
    "csp.middleware.CSPMiddleware",
    "shakaserver.http.middleware.limit_requests",
    "shakaserver.http.middleware.BusyMiddleware",
    "shakaserver.http.cookies.SessionMiddleware",
    "shakaserver.http.middleware.AppendSlashMiddleware",
    "shakaserver.http.cookies.keep_form_token",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.GuestMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "shakaserver.urls"
SOCKET_ROUTES = "shakaserver.urls.websocket_urlpatterns"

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

WHITENOISE_USE_FINDERS = True
if DEBUG:
    STATIC_URL = "/static/"
else:
    _folders = [
        Path(__file__).parents[1] / app / "static" for app in ("frontend", "puzzles/curation")
    ]
    STATIC_URL = f"/static/{static_version(*_folders)}/"
    WHITENOISE_IMMUTABLE_FILE_TEST = STATIC_URL

# Security

_named_hosts = env.hosts("ALLOWED_HOSTS")
ALLOWED_HOSTS = _named_hosts or ["localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXIES = env.networks("SHAKA_TRUSTED_PROXIES")

_looks_public = bool(_named_hosts and (env.text("DATABASE_URL") or TRUSTED_PROXIES))
PLAIN_HTTP = env.switch("SHAKA_PLAIN_HTTP", default=not _looks_public)
if PLAIN_HTTP:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers reject it over HTTP, with an error.
else:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Sessions last exactly as long as the key does, so a name made from it never strands one.
COOKIE_SUFFIX = salted_hmac("cookie names", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"sessionid_{COOKIE_SUFFIX}"
LANGUAGE_COOKIE_NAME = f"language_{COOKIE_SUFFIX}"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
MESSAGE_STORAGE = "shakaserver.http.cookies.MessageStorage"

MAX_BODY_BYTES = 1024 * 1024
# An import may hold 10 MB, and browsers double its line endings.
LARGER_BODIES = {"/admin/curation/import/add/": 12 * 1024 * 1024}
DATA_UPLOAD_MAX_MEMORY_SIZE = max(LARGER_BODIES.values())
CSRF_FAILURE_VIEW = "shakaserver.http.errors.csrf_failure"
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

# Database, cache and live events

_database = env.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": data_folder.prepare(DATA_DIR) / "shaka.sqlite3",
}
_options: dict[str, Any]
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # A new connection parses the whole schema, which costs more than most requests' queries.
    _database["CONN_MAX_AGE"] = None
    # A deferred transaction that starts to write fails at once, instead of waiting its turn.
    _options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    _database["ENGINE"] = "shakaserver.lib.postgresql"
    # The spare connections are for the threads of sockets and of the worker under `up`.
    _pool = {"min_size": 1, "max_size": WEB_THREADS + 4, "timeout": 5, "reconnect_timeout": 1}
    _options = {"pool": _pool, "connect_timeout": 2, "tcp_user_timeout": 10_000}
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_cache = (
    "django.core.cache.backends.locmem.LocMemCache"
    if EMBEDDED
    else "shakaserver.lib.cache.FallbackCache"
)
_fragments = "dummy.DummyCache" if DEBUG else "locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _cache, "LOCATION": REDIS_URL, "OPTIONS": {"MAX_ENTRIES": 20_000}},
    # For `{% cache %}`, which holds the parts of a page that all players share.
    "template_fragments": {"BACKEND": f"django.core.cache.backends.{_fragments}", "LOCATION": "ui"},
}

_redis = {} if EMBEDDED else redis_url.options(REDIS_URL)
# Redis shares published messages between its databases, so the number goes in the prefix.
_live = {"url": REDIS_URL, "prefix": f"shaka{_redis.get('db')}"}
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {"BACKEND": "shakaserver.lib.channel_layers.MemoryLayer"}
    if EMBEDDED
    else {"BACKEND": "shakaserver.lib.channel_layers.RedisLayer", "CONFIG": _live}
}

# Tasks

if EMBEDDED:
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
else:
    CELERY_BROKER_URL = redis_url.broker_url(REDIS_URL)
    CELERY_BROKER_USE_SSL = redis_url.broker_tls(REDIS_URL)
    # A request must not wait on a dead broker. Workers do wait for it, for as long as it takes.
    _impatience = {"max_retries": 0, "socket_connect_timeout": 0.5, "socket_timeout": 2}
    CELERY_BROKER_TRANSPORT_OPTIONS = _impatience | redis_url.broker_tuning(REDIS_URL)
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_DB_REUSE_MAX = 1000  # See celery.py.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 300_000  # KiB. A child past it is replaced between tasks.
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Tasks work from what they read in the database, so beat needs no file to remember its runs.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
_seconds_between = {
    "puzzles.catalog.tasks.top_up_pools": 10,
    "puzzles.catalog.tasks.refresh_patterns": 10,
    "puzzles.catalog.tasks.schedule_dailies": 60,
    "puzzles.play.tasks.tally_stalls": 10,
    "puzzles.rooms.tasks.tend_rooms": 60,
    "puzzles.curation.tasks.resume_lost_work": 60,
    "puzzles.curation.tasks.count_trends": 600,
    "puzzles.curation.tasks.find_outliers": 3600,
    "accounts.tasks.remove_idle_guests": 3600,
}
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in _seconds_between.items()
}

# Accounts and email

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_REDIRECT_URL = "/"

# A guest has nothing but this cookie, so it lasts as long as an idle guest is kept.
GUEST_LIFETIME = timedelta(days=90)
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = int(GUEST_LIFETIME.total_seconds())

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Shaka] "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# The limits for an address leave room for a classroom behind it.
ACCOUNT_RATE_LIMITS = {
    "login": "200/m/ip",
    "login_failed": "100/m/ip,10/5m/key",
    "signup": "100/m/ip",
    "reset_password": "60/m/ip,5/m/key",
}

_email = env.email("EMAIL_URL")
EMAIL_BACKEND = _email.get("EMAIL_BACKEND", "django.core.mail.backends.console.EmailBackend")
EMAIL_HOST = _email.get("EMAIL_HOST")
EMAIL_HOST_USER = _email.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _email.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _email.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _email.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _email.get("EMAIL_PORT") or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_FILE_PATH = _email.get("EMAIL_FILE_PATH")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.sender(
    "SHAKA_EMAIL_FROM", f"Shaka <shaka@{ALLOWED_HOSTS[0].strip('.*') or 'localhost'}>"
)

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.authentication.PlayerAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["shakaserver.http.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "shakaserver.lib.api_errors.handle",
    "NUM_PROXIES": 0,  # REMOTE_ADDR is already the client's: see asgi.py.
    "DEFAULT_THROTTLE_CLASSES": ["accounts.limits.PlayerThrottle"],
    # A view names its scope in `throttle_scope`, and is otherwise under "api".
    "DEFAULT_THROTTLE_RATES": {
        "api": "3000/min",
        "new_attempt": "600/min",
        "new_guest": "600/hour",
        "new_room": "30/min",
        "new_club": "30/min",
        "new_contest": "120/min",
        "socket": "120/min",
        "own_puzzle": "10/min",
        "feedback": "30/min",
        "export": "10/min",
        "drill": "120/min",
        "starting_board": "120/min",
        # Counted for each pool: the puzzles that drills and the studio may take out of its stock.
        "drill_stock": "4/hour",
        "worksheet": "120/min",
        # The puzzles that worksheets may take out of stock, from each pool and for each address.
        "worksheet_pool": "96/hour",
        "worksheet_address": "72/hour",
        "studio_stock": "4/hour",
        "offline_games": "30/min",
        # The puzzles that spare boards may take out of each pool's stock.
        "offline_stock": "8/hour",
    },
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Shaka",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["shakaserver.http.schema.add_error_responses"],
}

# Logs

_secrets = [
    SECRET_KEY,
    METRICS_TOKEN,
    EMAIL_HOST_PASSWORD,
    _database.get("PASSWORD"),
    _redis.get("password"),
]
_level = env.choice("SHAKA_LOG_LEVEL", ["DEBUG", "INFO", "WARNING", "ERROR"], default="INFO")
_library_level = _level if _level in ("DEBUG", "ERROR") else "WARNING"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {"()": "shakaserver.ops.logs.RedactingFormatter", "secrets": _secrets}
    },
    "filters": {
        "skip_unavailable": {"()": "shakaserver.ops.logs.SkipUnavailable"},
        "shorten_outages": {"()": "shakaserver.ops.logs.ShortenOutages"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": ["shorten_outages"],
        }
    },
    "root": {"handlers": ["stderr"], "level": _library_level},
    "loggers": {
        **{name: {"level": _level} for name in ("accounts", "frontend", "puzzles", "shakaserver")},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["skip_unavailable"]},
        # The answer names the cause, and any scanner could fill the log with these.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # These two would log headers, cookies included, at DEBUG.
        "uvicorn": {"level": "WARNING"},
        "websockets": {"level": "WARNING"},
    },
}
