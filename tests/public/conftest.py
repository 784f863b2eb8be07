import pytest
from django.test import Client


@pytest.fixture
def visitor(db):
    """A stranger's browser, in English."""
    return Client(headers={"Accept-Language": "en"})
