import re

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from tests.test_translations import catalog
from tournament.pages.public.views.guides import GUIDES

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("language", "title"), [("ca", "amb la tauleta"), ("es", "con la tableta"), ("en", "a tablet")]
)
def test_each_language_has_its_own(client, language, title):
    assert title in client.get("/guide/judge/", headers={"Accept-Language": language}).context["title"]


@pytest.mark.parametrize("name", GUIDES)
def test_a_translation_has_every_heading_step_and_row(name):
    texts = (
        (settings.GUIDES_DIR / f"{name}.{code}.md").read_text(encoding="utf-8") for code, _name in settings.LANGUAGES
    )
    assert len({tuple(re.findall(r"^(?:#+|-|\d\.|\|) ", text, re.MULTILINE)) for text in texts}) == 1


@pytest.mark.parametrize("language", ["en", "es", "ca"])
@pytest.mark.parametrize("name", GUIDES)
def test_its_pictures_are_served_in_its_language(client, name, language):
    page = client.get(f"/guide/{name}/", headers={"Accept-Language": language}).text
    pictures = re.findall(r'<img src="/static/(guides/[^"]+)" alt="[^"]', page)
    assert pictures
    assert all(each.endswith(f".{language}.webp") and finders.find(each) for each in pictures)


@pytest.mark.parametrize("language", ["en", "es", "ca"])
def test_the_organizers_guide_names_only_buttons_that_exist(language):
    labels = {each.msgid if language == "en" else each.msgstr for each in catalog("ca" if language == "ca" else "es")}
    text = (settings.GUIDES_DIR / f"organizer.{language}.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\*\*(.+?)\*\*", text)) - labels == {"Tanteo"}
