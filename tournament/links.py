"""Links to the pages that `tournament` does not own. The project hands their routes in, as `PAGES_HANDED_IN`."""

from django.conf import settings
from django.urls import reverse


def page_url(page: str, *args: object) -> str:
    return reverse(settings.PAGES_HANDED_IN[page], args=args)
