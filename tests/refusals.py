from contextlib import contextmanager

import pytest

from rules_engine.errors import Refusal
from tournament.core.errors import Problem


@contextmanager
def refused(code, status=None):
    """Expects a service or the engine to refuse with that code."""
    with pytest.raises((Problem, Refusal)) as raised:
        yield raised
    assert raised.value.code == code
    assert status is None or raised.value.status == status
