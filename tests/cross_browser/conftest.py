from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

from tests.cross_browser import browsers
from tests.cross_browser.tab import Tab

LAUNCHERS = {"firefox": browsers.firefox, "webkit": browsers.webkit}


@pytest.fixture(scope="module")
def running_browser(tmp_path_factory):
    """Starts each browser when it is first asked for. Starting costs more than a test."""
    with ExitStack() as stack:

        @cache
        def start(name):
            return stack.enter_context(LAUNCHERS[name](tmp_path_factory.mktemp(name)))

        yield start


@pytest.fixture
def new_tab(running_browser, server_url):
    """Takes a browser's one tab. An uncaught error or a CSP violation in it fails the test."""

    @contextmanager
    def watched_tab(name):
        browser = running_browser(name)
        tab = Tab(browser.driver, server_url)
        yield tab
        errors = tab.errors() + browser.take_logged_errors()
        tab.close()
        assert not errors

    with ExitStack() as stack:
        yield lambda name: stack.enter_context(watched_tab(name))


@pytest.fixture(params=LAUNCHERS)
def tab(request, new_tab):
    return new_tab(request.param)
