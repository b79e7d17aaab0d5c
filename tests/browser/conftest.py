import pytest
from playwright.sync_api import expect

from tests.support.programs import find_chromium

TIMEOUT_MS = 30_000
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
# Chromium would start a renderer for the address bar of every context. Naming any feature
# replaces Playwright's own list, so the part of that list which matters is repeated.
UNWANTED_FEATURES = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "InitialWebUI",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]
QUIET = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
RAISE_CSP_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  const place = `${event.sourceFile}:${event.lineNumber}`;
  throw new Error(`CSP ${event.violatedDirective} blocked ${event.blockedURI} at ${place}`);
});
"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": find_chromium(), "args": QUIET}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """A service worker would slow each page, and hide its requests from `page.route`."""
    return {**browser_context_args, "service_workers": "block"}


@pytest.fixture(scope="session")
def base_url(threaded_server):
    return threaded_server.url


@pytest.fixture
def page_errors():
    """Uncaught errors and CSP violations. A test that expects one must clear the list."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def new_context(server_url, page_errors, new_context):
    def watched_context(**options):
        context = new_context(**options)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(RAISE_CSP_VIOLATIONS)
        context.on("weberror", lambda event: page_errors.append(event.error.stack or event.error))
        return context

    return watched_context


@pytest.fixture
def new_visitor(new_context):
    """Opens a page in a browser with its own cookies. Options are Playwright's for a context."""

    def open_page(phone=False, **options):
        return new_context(**(PHONE if phone else {}) | options).new_page()

    return open_page


@pytest.fixture
def phone(new_visitor):
    return new_visitor(phone=True)
