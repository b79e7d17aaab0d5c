"""The Caddyfile, read and run by a real Caddy."""

import json
import socket
import ssl
from pathlib import Path

import httpx
import pytest

from tests.support.processes import environment, free_port, run
from tests.support.programs import find_program
from tests.support.services import Service

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"


def adapt(**settings):
    command = [find_program("caddy"), "adapt", "--config", CADDYFILE]
    return run(*command, env=environment(**settings)).stdout


class Caddy(Service):
    """Only addresses differ from the file, and Caddy's own authority signs every name."""

    def __init__(self, web_url, folder):
        self.ports = {port: free_port() for port in (80, 443, 8080)}
        self._root = folder / "caddy/pki/authorities/local/root.crt"
        config = json.loads(
            adapt().replace("http://web:8000", web_url), object_hook=self._local(web_url)
        )
        config["apps"]["http"] |= {"http_port": self.ports[80], "https_port": self.ports[443]}
        for policy in config["apps"]["tls"]["automation"]["policies"]:
            policy["issuers"] = [{"module": "internal"}]
        (folder / "config.json").write_text(json.dumps(config))
        env = environment(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        super().__init__(find_program("caddy"), "run", "--config", folder / "config.json", env=env)

    def _local(self, web_url):
        def on_loopback(part):
            if "listen" in part:
                part["listen"] = [f"127.0.0.1:{self.ports[int(a[1:])]}" for a in part["listen"]]
            if part.get("name") == "web":
                part |= {"name": "127.0.0.1", "port": str(httpx.URL(web_url).port)}
            return part

        return on_loopback

    def answers(self):
        try:
            for port in self.ports.values():
                socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionError:
            return False
        return self._root.exists()

    def get(self, scheme, name, path="/"):
        address = f"{scheme}://127.0.0.1:{self.ports[443 if scheme == 'https' else 80]}{path}"
        with httpx.Client(verify=ssl.create_default_context(cafile=self._root), timeout=30) as http:
            return http.get(address, headers={"Host": name}, extensions={"sni_hostname": name})


@pytest.fixture(scope="module")
def caddy(threaded_server, tmp_path_factory):
    with Caddy(threaded_server.url, tmp_path_factory.mktemp("caddy")) as server:
        yield server


@pytest.fixture
def public_site(settings, server_url):
    settings.ALLOWED_HOSTS = ["a.test", "b.test", ".club.test", "localhost"]
    settings.PLAIN_HTTP = False


@pytest.mark.parametrize(
    ("hosts", "plain"),
    [("a.org,b.org", "True"), (".a.org b.org", "no"), ("*", " 1 "), ("[::1], A.org", "")],
)
def test_caddy_accepts_every_spelling_of_the_settings_that_shaka_does(hosts, plain):
    assert adapt(ALLOWED_HOSTS=hosts, SHAKA_PLAIN_HTTP=plain) == adapt()


@pytest.mark.parametrize("name", ["a.test", "b.test", "www.club.test", "localhost"])
def test_each_allowed_host_is_served_under_a_certificate(caddy, public_site, name):
    assert "Shakashaka" in caddy.get("https", name).raise_for_status().text


@pytest.mark.parametrize("hosts", [["a.test"], ["*"]])
def test_no_other_name_gets_a_certificate(caddy, public_site, settings, hosts):
    settings.ALLOWED_HOSTS = hosts

    with pytest.raises(httpx.ConnectError, match="SSL"):
        caddy.get("https", "stranger.test")


def test_a_site_on_plain_http_is_served_and_gets_no_certificate(caddy, public_site, settings):
    settings.ALLOWED_HOSTS, settings.PLAIN_HTTP = ["attic.test"], True

    assert "Shakashaka" in caddy.get("http", "attic.test").raise_for_status().text
    with pytest.raises(httpx.ConnectError, match="SSL"):
        caddy.get("https", "attic.test")


@pytest.mark.parametrize("path", ["/metrics", "/tlsz?domain=a.test"])
def test_the_proxy_keeps_private_paths_to_itself(caddy, public_site, path):
    assert caddy.get("https", "a.test", path).status_code == 404
