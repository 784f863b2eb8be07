"""Drives WebKit, the engine of Safari, through Debian's WebKitWebDriver. Playwright drives only a build of its own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.pages import TABLET
from tests.servers import free_port

WAIT_SECONDS = 20
SCRIPT_SECONDS = 90  # Pyodide starts slowly on a busy machine


class WebKit:
    """Drives a window on one site. `driver` is Selenium's, for whatever this class lacks."""

    def __init__(self, driver, site):
        self.driver = driver
        self.site = site

    def goto(self, address):
        """Opens a path of the site, or a whole address."""
        self.driver.get(self.site.url + address if address.startswith("/") else address)

    def log_in(self, cookies):
        """Logs in with Playwright's cookies, such as `site.organizer["cookies"]`."""
        self.goto("/healthz")  # a cookie can be set only from a page of its host
        for cookie in cookies:
            self.driver.add_cookie({name: cookie[name] for name in ("name", "value", "path")})

    def until(self, condition, message="", seconds=WAIT_SECONDS):
        """Waits for `condition()` to give a true value, and returns it."""
        passing = [StaleElementReferenceException, ElementNotInteractableException]
        return WebDriverWait(self.driver, seconds, 0.05, passing).until(lambda _: condition(), message)

    def _shown(self, selector):
        return [element for element in self.driver.find_elements(By.CSS_SELECTOR, selector) if element.is_displayed()]

    def find(self, selector):
        """Waits for a visible element, and returns the first."""
        return self.until(lambda: self._shown(selector), f"Nothing visible is {selector}")[0]

    def click(self, selector):
        def clicked():  # in one step, to try again if the page replaces the element meanwhile
            enabled = [element for element in self._shown(selector) if element.is_enabled()]
            return enabled and enabled[0].click() is None

        self.until(clicked, f"Nothing visible and enabled is {selector}")

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    def text(self, selector):
        return self.until(lambda: [each.text for each in self._shown(selector)], f"Nothing visible is {selector}")[0]

    def shows(self, selector, text):
        self.until(lambda: self.text(selector) == text, f"{selector} never read {text!r}")

    def evaluate(self, script, *arguments):
        """Runs the body of a function, and awaits what it returns."""
        return self.driver.execute_script(script, *arguments)

    def resize(self, size):
        """Sets the size of the page, not counting the toolbar. The toolbar keeps it at least about 450 px wide."""
        window = self.driver.get_window_size()
        width, height = self.evaluate("return [innerWidth, innerHeight]")
        self.driver.set_window_size(window["width"] + size[0] - width, window["height"] + size[1] - height)

    def screenshot(self, path):
        Path(path).write_bytes(self.driver.get_screenshot_as_png())


def _programs():
    browsers = [*Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), *Path("/usr/libexec").glob("webkit*/MiniBrowser")]
    programs = shutil.which("Xvfb"), shutil.which("WebKitWebDriver"), max(browsers, default=None)
    if not all(programs):
        pytest.skip("No WebKit: install it (Debian: apt-get install webkit2gtk-driver xvfb)")
    return programs


@contextmanager
def _running(command, log, **options):
    """Runs a command in a process group of its own, so that its children end with it and nothing else does."""
    process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def virtual_display(xvfb, log):
    """Runs Xvfb and yields its display. Xvfb picks a free one, and writes its number when it is ready."""
    reading, writing = os.pipe()
    command = [xvfb, "-displayfd", str(writing), "-nolisten", "tcp", "-screen", "0", "1920x1280x24"]
    with open(reading) as pipe, _running(command, log, pass_fds=[writing]):
        os.close(writing)
        number = pipe.readline().strip()
        assert number, Path(log.name).read_text()
        yield f":{number}"


def _await_port(port, process, log):
    deadline = time.monotonic() + WAIT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.05)
    raise TimeoutError(Path(log.name).read_text())


@contextmanager
def webkit(site, size=TABLET, language="en"):
    """Opens a new browser, with nothing stored, that reaches `site.url` and no other server."""
    xvfb, web_driver, browser = _programs()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="tanteo-webkit-", ignore_cleanup_errors=True))
        log = stack.enter_context(Path(home, "log").open("w"))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "XDG_RUNTIME_DIR": home,
            "DISPLAY": stack.enter_context(virtual_display(xvfb, log)),
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or GTK launches a bus, which outlives the browser
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb has no GPU
        }
        port = free_port()
        command = [web_driver, "--host=127.0.0.1", f"--port={port}"]
        _await_port(port, stack.enter_context(_running(command, log, env=environment)), log)

        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(browser)
        options.add_argument("--automation")
        # WebKit cannot map a name to an address. With the site as its proxy it need not, and the page is plain http.
        address = f"127.0.0.1:{site.port}"
        options.proxy = Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})
        server = f"http://127.0.0.1:{port}"
        config = ClientConfig(server, proxy=Proxy({"proxyType": "direct"}), timeout=SCRIPT_SECONDS + 10)
        driver = webdriver.Remote(server, options=options, client_config=config)
        stack.callback(driver.quit)
        driver.set_script_timeout(SCRIPT_SECONDS)
        driver.set_page_load_timeout(SCRIPT_SECONDS)
        window = WebKit(driver, site)
        window.resize(size)
        window.goto("/healthz")
        # As the site's language switch would: the browser's own language is "C".
        driver.add_cookie({"name": "django_language", "value": language, "path": "/"})
        yield window
