import os
import re
import runpy
import ssl
from pathlib import Path

import pytest
from celery import Celery

from shakaserver import celery_app
from shakaserver.config import data_folder
from shakaserver.ops import preflight
from tests.concurrency import at_once
from tests.support import SECRET_KEY
from tests.support.processes import environment
from tests.support.servers import manage

ROOT = Path(__file__).parents[2]
POSTGRES = "postgres://shaka:hunter2@127.0.0.1/shaka"
REDIS = "redis://127.0.0.1/3"
PRODUCTION = {
    "DATABASE_URL": POSTGRES,
    "REDIS_URL": REDIS,
    "SECRET_KEY": SECRET_KEY,
    "ALLOWED_HOSTS": "shaka.example.org",
}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load_settings(**variables):
        env = environment(**{"SHAKA_DATA_DIR": tmp_path / "data"} | variables)
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", env)
            return runpy.run_path(str(ROOT / "shakaserver" / "settings.py"))

    return load_settings


def test_with_no_settings_the_site_is_embedded_with_debug_off_and_keeps_its_key(load, tmp_path):
    settings = load()

    assert (settings["EMBEDDED"], settings["DEBUG"]) == (True, False)
    assert settings["DATABASES"]["default"]["NAME"].parent == tmp_path / "data"
    assert settings["EMAIL_BACKEND"].endswith("console.EmailBackend")
    assert load()["SECRET_KEY"] == settings["SECRET_KEY"]
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o777 == 0o600


def test_starts_at_the_same_moment_agree_on_one_key(tmp_path):
    keys = at_once(data_folder.secret_key, [tmp_path / "new"] * 8)

    assert len(set(keys)) == 1
    assert len(keys[0]) >= 50
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["secret-key"]


def test_the_data_folder_needs_no_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")

    assert data_folder.secret_key(tmp_path) == (tmp_path / "secret-key").read_text()


def test_the_session_cookie_is_named_after_the_key_alone(load):
    name = load(SECRET_KEY=SECRET_KEY)["SESSION_COOKIE_NAME"]

    # A change to this name would sign everyone out.
    assert name == "sessionid_d3af8de3"
    assert load(**PRODUCTION)["SESSION_COOKIE_NAME"] == name
    assert load()["SESSION_COOKIE_NAME"] != name


def test_production_needs_no_data_folder(load, tmp_path):
    assert not load(**PRODUCTION)["EMBEDDED"]
    assert not (tmp_path / "data").exists()


def test_production_passes_the_deployment_checks():
    result = manage(environment(**PRODUCTION), "check", "--deploy", "--fail-level", "WARNING")

    assert "no issues (0 silenced)" in result.stdout


@pytest.mark.parametrize(
    ("variables", "plain"),
    [
        ({}, True),
        ({"ALLOWED_HOSTS": "attic.local"}, True),
        ({"DATABASE_URL": POSTGRES, "REDIS_URL": REDIS}, True),
        ({"ALLOWED_HOSTS": "shaka.example.org", "SHAKA_TRUSTED_PROXIES": "127.0.0.1"}, False),
        (PRODUCTION, False),
        (PRODUCTION | {"SHAKA_PLAIN_HTTP": "true"}, True),
    ],
)
def test_https_is_required_of_a_site_that_is_set_up_for_the_public(load, variables, plain):
    settings = load(**variables)

    for name in ("SECURE_SSL_REDIRECT", "SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE"):
        assert settings.get(name, False) is not plain


def test_the_environment_wins_over_the_env_file(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("TIME_ZONE=Asia/Tokyo\nSECRET_KEY=$tarts#oddly\nSHAKA_WEB_THREADS=2\n")

    settings = load(SHAKA_ENV_FILE="", SHAKA_WEB_THREADS=3)

    assert (settings["TIME_ZONE"], settings["SECRET_KEY"]) == ("Asia/Tokyo", "$tarts#oddly")
    assert settings["WEB_THREADS"] == 3


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffTIME_ZONE=Asia/Tokyo\r\n",
        "  TIME_ZONE = Asia/Tokyo",
        "TIME_ZONE=Asia/Tokyo # where the club meets",
        "TIME_ZONE=UTC\n\n# Moved.\nexport TIME_ZONE='Asia/Tokyo'",
    ],
)
def test_the_env_file_is_read_as_people_type_it_and_fills_an_empty_value(load, tmp_path, content):
    (tmp_path / "env").write_bytes(content.encode())

    assert load(SHAKA_ENV_FILE=tmp_path / "env", TIME_ZONE="")["TIME_ZONE"] == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"TIME_ZONE=UTC\n\nSECRET_KEY hunter2\n", "Line 3 of"),
        (b"SECRET_KEY=\nhunter2\n", "Line 2 of"),
        (b'SECRET_KEY="hunter2\n', "Line 1 of"),
        ("SECRET_KEY=hunter2\n".encode("utf-16"), "saved as UTF-8"),
    ],
)
def test_a_damaged_env_file_stops_start_up_without_being_quoted(load, tmp_path, content, complaint):
    (tmp_path / "env").write_bytes(content)

    with pytest.raises(SystemExit, match=complaint) as stop:
        load(SHAKA_ENV_FILE=tmp_path / "env")

    assert "hunter2" not in str(stop.value)


def test_a_virtual_environment_named_env_is_passed_over(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env").mkdir()

    assert load(SHAKA_ENV_FILE="")["TIME_ZONE"] == "UTC"


def test_a_database_url_may_ask_for_lasting_connections(load):
    database = load(DATABASE_URL=f"{POSTGRES}?conn_max_age=60")["DATABASES"]["default"]

    assert "CONN_MAX_AGE" not in database


def test_tasks_check_the_certificate_of_a_redis_behind_tls(load):
    with Celery(set_as_current=False) as app:
        app.config_from_object(load(REDIS_URL="rediss://127.0.0.1/0"), namespace="CELERY")

        assert app.connection_for_write().ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}


def test_tasks_get_the_login_database_and_options_of_redis_url(load):
    url = "rediss://ada:a%3Bb%40c@[::1]:6380/1?db=2&health_check_interval=30&ssl_ca_certs=/ca.pem"
    with Celery(set_as_current=False) as app:
        app.config_from_object(load(REDIS_URL=url), namespace="CELERY")
        broker = app.connection_for_write()

    assert (broker.userid, broker.password) == ("ada", "a;b@c")
    assert (broker.hostname, broker.port, broker.virtual_host) == ("::1", 6380, "2")
    assert broker.transport_options["health_check_interval"] == 30
    assert broker.ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_ca_certs": "/ca.pem"}


def test_sites_on_different_redis_databases_share_no_live_events(load):
    def prefix(url):
        return load(REDIS_URL=url)["CHANNEL_LAYERS"]["default"]["CONFIG"]["prefix"]

    assert prefix("redis://host?db=2") == prefix("redis://host/2") != prefix("redis://host?db=3")


def test_a_database_url_may_ask_for_prepared_statements(load):
    database = load(DATABASE_URL=f"{POSTGRES}?prepare_threshold=1")["DATABASES"]["default"]

    assert database["OPTIONS"]["prepare_threshold"] == 1


def test_a_weak_secret_key_is_warned_of_at_start_up(settings, caplog):
    preflight.warn_of_risky_settings()
    assert not caplog.text

    settings.SECRET_KEY = "hunter2"
    preflight.warn_of_risky_settings()

    assert "SECRET_KEY has less than 50 characters" in caplog.text


def test_the_version_is_shakas_own():
    assert re.match(r"Shaka \d", manage(environment(), "--version").stdout)


def test_an_email_url_gives_the_server_and_its_usual_port(load):
    settings = load(EMAIL_URL="smtp+tls://ada%40example.org:p%40ss@mail.example.org")

    parts = [
        settings[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "PORT", "USE_TLS")
    ]
    assert parts == ["ada@example.org", "p@ss", 587, True]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://shaka:hunter2@127.0.0.1/shaka"),
        ("DATABASE_URL", "postgres://shaka:hunter2@127.0.0.1:port/shaka"),
        ("DATABASE_URL", "postgres://shaka:hunter2@127.0.0.1"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "redis://127.0.0.1/first"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/0?ssl=true"),
        ("REDIS_URL", "rediss://127.0.0.1/0?ssl_cert_reqs=maybe"),
        ("REDIS_URL", "redis://127.0.0.1?db=-1"),
        ("REDIS_URL", "redis://127.0.0.1?health_check_interval=often"),
        ("REDIS_URL", "redis://127.0.0.1?decode_responses=true"),
        ("REDIS_URL", "redis://127.0.0.1?ssl_ca_certs=/ca.pem"),
        ("EMAIL_URL", "imap://ada:hunter2@127.0.0.1"),
        ("EMAIL_URL", "smtp://"),
        ("SHAKA_EMAIL_FROM", "Shaka"),
        ("ALLOWED_HOSTS", "https://shaka.example.org"),
        ("ALLOWED_HOSTS", "localhost:8000"),
        ("TIME_ZONE", "Mars/Olympus"),
        ("TIME_ZONE", "Europe"),
        ("SHAKA_PLAIN_HTTP", "maybe"),
        ("SHAKA_TRUSTED_PROXIES", "the-proxy"),
        ("SHAKA_WEB_THREADS", "0"),
        ("SHAKA_LOG_LEVEL", "loud"),
        ("SHAKA_ENV_FILE", "/nowhere/.env"),
        ("SHAKA_ENV_FILE", "/"),
        ("SHAKA_DATA_DIR", f"{os.devnull}/data"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_password(load, name, value):
    with pytest.raises(SystemExit, match=name) as stop:
        load(**{name: value})

    assert "\n" not in str(stop.value)
    assert "hunter2" not in str(stop.value)


def test_generate_needs_no_database_data_folder_or_good_settings():
    env = environment(SHAKA_DATA_DIR=f"{os.devnull}/data", DATABASE_URL="nonsense")

    result = manage(env, "generate", "tapa", "--size", "6x6", "--difficulty", "easy", "--json")

    assert '"solutions": 1' in result.stdout


def test_beat_names_only_tasks_that_exist(settings):
    celery_app.autodiscover_tasks(force=True)

    assert set(settings.CELERY_BEAT_SCHEDULE) <= set(celery_app.tasks)


def test_every_setting_is_in_the_manual():
    source = (ROOT / "shakaserver" / "settings.py").read_text()
    manual = (ROOT / "docs" / "self-hosting.md").read_text()

    names = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))

    assert {"DATABASE_URL", "SHAKA_LOG_LEVEL"} < names
    assert [name for name in names if f"| `{name}` |" not in manual] == []
