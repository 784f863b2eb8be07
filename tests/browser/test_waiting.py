"""What a page does while the server is slow."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, TABLET

# Playwright cannot look at a page that is being left, so the form's answer is one that leaves it in place.
SEND = "(form) => form.requestSubmit()"


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_form_that_takes_long_shows_how_far_it_has_got(site, device, screenshot, size):
    desk = device(size, storage_state=site.organizer)
    desk.goto(f"{site.url}/import/")
    desk.set_input_files("[name=file]", {"name": "liga.json", "mimeType": "application/json", "buffer": b"{}"})
    expect(desk.get_by_role("progressbar")).to_be_hidden()
    desk.route("**/progress/", lambda route: route.fulfill(json={"share": 0.6}))
    desk.route("**/import/", lambda route: route.fulfill(status=204))
    desk.locator("main form").evaluate(SEND)
    expect(desk.get_by_role("progressbar")).to_have_attribute("value", "0.6")
    screenshot(desk, f"import-progress-{desk.viewport_size['width']}")


def test_a_viewer_who_is_asked_to_poll_less_does(site, device):
    phone, polls = device(PHONE), []
    phone.clock.install()
    phone.goto(f"{site.url}/t/{site.tournament()}/pairs/1/")
    phone.route(lambda url: "rev=" in url, lambda route: route.fulfill(status=204, headers={"Retry-After": "12"}))
    phone.on("request", lambda request: polls.append(request.url))
    counts = []
    for _ in range(4):
        phone.clock.run_for(5000)
        phone.wait_for_timeout(200)
        counts.append(sum("rev=" in url for url in polls))
    assert counts == [1, 1, 1, 2]
