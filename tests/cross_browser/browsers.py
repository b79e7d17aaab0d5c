"""Starts Firefox and WebKit for Selenium.

Each driver is started here and reached as a remote one, so Selenium Manager, which downloads
browsers and reports usage, never runs.
"""

import os
import re
import socket
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from scripts.tools import FIREFOX, GECKODRIVER, WEBKIT, XVFB
from tests.support.processes import Process, free_port
from tests.support.programs import find_program

WIDTH, HEIGHT = 1100, 900
FIREFOX_PREFERENCES = {
    # geckodriver turns off updates, telemetry and most other traffic. These are the rest.
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # The site is at an IP address. With no names and no proxy, nothing else can be reached.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # These spare Firefox the processes and the painting that no test needs.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "layout.frame_rate": 20,
    "ui.prefersReducedMotion": 1,
}
# Firefox logs a page's uncaught errors, and with them any import cut short by leaving the page.
# WebKit logs nothing while it is automated.
LOGGED_ERROR = re.compile(r"^JavaScript error: http(?!.*dynamically imported).*", re.MULTILINE)


class Browser:
    def __init__(self, driver, process):
        self.driver = driver
        self._process, self._taken = process, 0

    def take_logged_errors(self):
        """Those since the last call."""
        errors = LOGGED_ERROR.findall(self._process.output)[self._taken :]
        self._taken += len(errors)
        return errors


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program(*FIREFOX.programs)
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    command = [find_program(*GECKODRIVER.programs), "--profile-root", home, "--websocket-port=0"]
    # Without this, a release of Firefox ignores `services.settings.server`.
    env = _environment(home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
    with _drive(command, options, env) as browser:
        yield browser


@contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    command = [find_program(*WEBKIT.programs)]
    with _display() as display:
        # With no graphics card, compositing would emulate one.
        env = _environment(home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        with _drive(command, options, env) as browser:
            yield browser


@contextmanager
def _display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-extension", "GLX"]
    with Process(find_program(*XVFB.programs), "-displayfd", "1", *screen) as xvfb:
        yield ":" + xvfb.wait_until(lambda: re.search(r"^\d+$", xvfb.output, re.MULTILINE))[0]
        xvfb.stop()


@contextmanager
def _drive(command, options, env):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with Process(*command, f"--port={port}", env=env) as process:
        process.wait_until(lambda: _is_listening(port))
        direct = webdriver.Proxy({"proxyType": "DIRECT"})
        connection = RemoteConnection(client_config=ClientConfig(url, proxy=direct, timeout=90))
        with webdriver.Remote(connection, options=options) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield Browser(driver, process)


def _environment(home, **variables):
    """Nothing of the developer's desktop, language or proxy."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
