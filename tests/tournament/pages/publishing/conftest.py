import pytest

from tests.reading import xlsx_written_here
from tournament.pages.publishing.services import png_renderer


@pytest.fixture(autouse=True)
def no_process_for_each_file(monkeypatch):
    """Leaves pictures as SVG, and writes spreadsheets here. `tests/browser/test_publishing.py` uses real processes."""
    monkeypatch.setattr(png_renderer, "as_png", str.encode)
    with xlsx_written_here():
        yield
