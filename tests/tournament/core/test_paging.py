import pytest

from tournament.core.selectors.paging import page_of


@pytest.mark.parametrize(
    ("pages", "asked", "links"),
    [
        (1, 1, [1]),
        (6, 1, [1, 2, 3, 4, 5, 6]),
        (20, 1, [1, 2, 3, None, 20]),
        (20, 10, [1, None, 8, 9, 10, 11, 12, None, 20]),
        (20, 99, [1, None, 18, 19, 20]),
    ],
)
def test_a_pager_offers_both_ends_and_the_neighbours(pages, asked, links):
    assert page_of(range(pages), asked, size=1).links == links
