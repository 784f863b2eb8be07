"""Checks a page against WCAG 2.2 AA with axe-core."""

from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
OPTIONS = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"]}
ONLY_COLOURS = {**OPTIONS, "runOnly": {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}}


def violations(page):
    """Returns a line for each fault that axe finds on the page, in dark and in light. The page is left in light."""
    found = []
    for scheme, options in (("dark", ONLY_COLOURS), ("light", OPTIONS)):
        page.emulate_media(color_scheme=scheme)
        for fault in Axe().run(page, options=options).response["violations"]:
            found += [f"{page.url} ({scheme}) {fault['id']}: {node['html'][:200]}" for node in fault["nodes"]]
    return found
