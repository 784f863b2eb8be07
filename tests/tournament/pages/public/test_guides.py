import re

import pytest
from django.conf import settings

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
