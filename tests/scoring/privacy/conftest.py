import pytest
from django.utils import translation

from tournament.core.cache import MemoryCache
from tournament.pages.publishing.services import png_renderer
from tournament.pages.sharing import views


@pytest.fixture(autouse=True)
def readable_pictures_and_a_folder(monkeypatch, settings, tmp_path):
    """Leaves each picture as its SVG, whose text can be searched, and gives the site a data folder."""
    monkeypatch.setattr(png_renderer, "as_png", str.encode)
    monkeypatch.setattr(views, "as_png", str.encode)
    monkeypatch.setattr(views, "_pictures", MemoryCache(megabytes=8))
    settings.DATA_DIR, settings.LANGUAGE_CODE = tmp_path, "en"
    translation.activate("en")
