import json

import pytest

from tests.support.deployment import COMPOSE_FILE, REQUIRED, compose_config, compose_services


@pytest.fixture(scope="module")
def services():
    return compose_services()


@pytest.mark.parametrize("name", REQUIRED)
def test_no_secret_has_a_default(name):
    result = compose_config(check=False, **REQUIRED | {name: ""})

    assert result.returncode != 0
    assert name in result.stderr


def test_every_lasting_service_has_a_health_check_and_restarts(services):
    lasting = {name for name in services if "healthcheck" in services[name]}

    assert lasting == set(services) - {"migrate"}
    assert {services[name]["restart"] for name in lasting} == {"unless-stopped"}


def test_only_the_proxy_publishes_ports_so_web_and_worker_can_scale(services):
    assert [name for name in services if "ports" in services[name]] == ["proxy"]


@pytest.mark.parametrize("name", ["web", "worker", "beat"])
def test_the_service_starts_only_after_the_migration(services, name):
    assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


def test_the_image_does_not_run_as_root():
    lines = COMPOSE_FILE.with_name("Dockerfile").read_text().splitlines()

    assert [line for line in lines if line.startswith("USER")] == ["USER 10001"]


def test_the_image_keeps_its_data_in_a_volume():
    text = COMPOSE_FILE.with_name("Dockerfile").read_text()

    assert "SHAKA_DATA_DIR=/data\n" in text
    assert "\nVOLUME /data\n" in text


def test_the_proxy_publishes_http_https_and_http3(services):
    ports = {(port["published"], port["protocol"]) for port in services["proxy"]["ports"]}

    assert ports == {("80", "tcp"), ("443", "tcp"), ("443", "udp")}


def test_the_proxy_meets_visitors_over_ipv6_and_the_web_servers_over_ipv4():
    config = json.loads(compose_config(**REQUIRED).stdout)

    def has_ipv6(service):
        networks = config["services"][service]["networks"]
        return any(config["networks"][name].get("enable_ipv6") for name in networks)

    assert has_ipv6("proxy")
    assert not has_ipv6("web")
