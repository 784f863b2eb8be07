"""Tidies text of several lines."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def tidy_lines(text: str) -> str:
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines())).strip()
