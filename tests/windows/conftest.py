from tests.browser.conftest import browser, device

__all__ = ["browser", "device"]
