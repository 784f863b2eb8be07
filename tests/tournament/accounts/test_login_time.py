"""A wrong password takes the same work whoever the address belongs to."""

from unittest import mock

import pytest
from django.contrib.auth.hashers import get_hasher

from tests.factories import UserFactory


@pytest.mark.parametrize("is_active", [True, False, None])
def test_an_account_a_suspended_one_and_none_cost_the_same_hashes(db, visitor, is_active):
    if is_active is not None:
        user = UserFactory(email="ana@example.org", is_active=is_active)
        user.set_password("una clave larga")
        user.save()
    hasher = get_hasher()
    with mock.patch.object(hasher, "encode", wraps=hasher.encode) as encode:
        page = visitor.post("/login/", {"username": "ana@example.org", "password": "otra"})
    assert (encode.call_count, "The name or the password is wrong." in page.text) == (2, True)
