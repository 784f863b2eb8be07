"""Measures what opening a page costs its reader."""

from typing import NamedTuple

MEASURE = """async () => {
    await document.fonts.ready;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const seen = type => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({type, buffered: true});
        return observer.takeRecords();
    };
    const loads = [...seen("navigation"), ...seen("resource")].filter(load => load.initiatorType !== "xmlhttprequest");
    return [
        loads.reduce((sum, load) => sum + load.transferSize, 0),
        seen("largest-contentful-paint").at(-1).startTime / 1000,
        seen("layout-shift").reduce((sum, shift) => sum + shift.value, 0),
        [...document.fonts].filter(font => font.status === "loaded").length,
    ];
}"""


class Visit(NamedTuple):
    bytes: int
    seconds: float  # until its largest content was painted
    shift: float
    fonts: int


def first_visit(page, address):
    page.goto(address)
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    return Visit(*page.evaluate(MEASURE))
