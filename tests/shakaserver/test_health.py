import pytest
from prometheus_client.parser import text_string_to_metric_families

from puzzles.catalog.pools import fill_one
from shakaserver.lib import heartbeat
from tests.factories import get_pool

pytestmark = pytest.mark.django_db


def samples(client, settings, name, **labels):
    settings.METRICS_TOKEN = "token"
    text = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
    every = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return [s.value for s in every if s.name == name and labels.items() <= s.labels.items()]


def test_health_is_answered_by_address_over_plain_http(client, settings):
    settings.SECURE_SSL_REDIRECT = True

    assert client.get("/healthz", headers={"Host": "web:8000"}).status_code == 200


def test_a_page_under_an_unknown_name_says_which_setting_to_mend(client):
    response = client.get("/", headers={"Host": "web:8000"})

    assert response.status_code == 400
    assert "ALLOWED_HOSTS" in response.text


def test_readiness_waits_for_the_workers_heartbeat(client):
    response = client.get("/readyz")
    assert response.status_code == 503
    assert response.json() == {"database": "up", "redis": "unused", "worker": "down"}

    heartbeat.beat()

    assert client.get("/readyz").status_code == 200


@pytest.mark.parametrize(
    ("token", "offered"), [("", ""), ("", "Bearer "), ("token", ""), ("token", "Bearer tökén")]
)
def test_metrics_are_closed_without_the_token(client, settings, token, offered):
    settings.METRICS_TOKEN = token

    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 403


def test_metrics_give_each_pools_stock_and_generation_time(client, settings):
    fill_one(get_pool("tapa", "6x6", "easy").pk)
    kind = {"genre": "tapa", "size": "6x6", "difficulty": "easy"}

    assert samples(client, settings, "shaka_pool_stock", **kind) == [1]
    assert samples(client, settings, "shaka_generation_seconds_count", **kind) == [1]
    assert samples(client, settings, "shaka_generation_seconds_sum", **kind)[0] > 0


def test_invented_paths_and_methods_share_one_series(client, settings):
    series = {"name": "shaka_request_seconds_count", "view": "other", "method": "other"}
    before = sum(samples(client, settings, **series))

    client.generic("DANCE", "/one/")
    client.generic("SING", "/two/")

    assert samples(client, settings, **series) == [before + 2]
