import pytest

from tournament.pages.publishing.services import png_renderer


@pytest.fixture(autouse=True)
def unrendered_pictures(monkeypatch):
    """Each would take a process. `tests/browser/test_publishing.py` has real ones."""
    monkeypatch.setattr(png_renderer, "as_png", str.encode)
