"""Checks a page against WCAG 2.2 AA with axe-core."""

from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
OPTIONS = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"], "selectors": False}
ONLY_COLOURS = {**OPTIONS, "runOnly": {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}}
# Only the faults leave the page: sending all that passed takes longer than checking it.
FAULTS = """async (options) => (await axe.run(options)).violations.flatMap(
  (fault) => fault.nodes.map((node) => `${fault.id}: ${node.html.slice(0, 200)}`))"""


def violations(page):
    """Returns a line for each fault that axe finds on the page, in dark and in light. The page is left in light."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    for scheme, options in (("dark", ONLY_COLOURS), ("light", OPTIONS)):
        page.emulate_media(color_scheme=scheme)
        found += [f"{page.url} ({scheme}) {fault}" for fault in page.evaluate(FAULTS, options)]
    return found
