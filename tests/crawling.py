"""Follows a site's links, as a visitor who opens them all would."""

import re


def every_page(client, followed, *starts):
    """Returns the text of each page that is reached, by address. It follows the links that match `followed`."""
    pages, waiting = {}, list(starts)
    while waiting:
        address = waiting.pop()
        if address not in pages:
            response = client.get(address, follow=True)
            assert response.status_code == 200, address
            pages[address] = response.text if response["Content-Type"].startswith("text/") else ""
            links = re.findall(r'<a [^>]*href="(/[^"#]*)', pages[address])
            waiting += [link for link in links if re.match(followed, link)]
    return pages
