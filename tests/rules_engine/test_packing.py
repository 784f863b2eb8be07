import base64
import re
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.packing import MAX_ACTA_BYTES, DamagedCode, OversizedCode, pack_acta, unpack_acta

ACTA = "game: cuarenta\nA: Ñaños de Íñigo\n\ncaida A\nparcial 40-22\n"
CODE = pack_acta(ACTA)


@given(st.text())
def test_any_text_comes_back_from_a_code_that_needs_no_escaping(text):
    code = pack_acta(text)
    assert re.fullmatch(r"[A-Za-z0-9_-]+", code)
    assert unpack_acta(code) == text


def test_a_code_cut_anywhere_is_refused():
    for length in range(len(CODE)):
        with pytest.raises(DamagedCode):
            unpack_acta(CODE[:length])


def test_a_misread_letter_never_gives_another_acta():
    read = set()
    for place in range(len(CODE)):
        for letter in "Aaz0-_":
            with suppress(DamagedCode):
                read.add(unpack_acta(CODE[:place] + letter + CODE[place + 1 :]))
    assert read == {ACTA}


@pytest.mark.parametrize(
    "code", [CODE + "AAAA", "ñ" + CODE, "!" + CODE, base64.urlsafe_b64encode(zlib.compress(b"\xff")).decode()]
)
def test_what_is_no_code_is_refused(code):
    with pytest.raises(DamagedCode):
        unpack_acta(code)


def test_the_text_is_bounded():
    assert len(unpack_acta(pack_acta("a" * MAX_ACTA_BYTES))) == MAX_ACTA_BYTES
    with pytest.raises(OversizedCode):
        unpack_acta(pack_acta("a" * (MAX_ACTA_BYTES + 1)))
