from collections import Counter

import pytest
from ninja import Schema
from openapi_spec_validator import OpenAPIV31SpecValidator


@pytest.fixture
def description(client, db):
    return client.get("/api/v1/openapi.json").json()


def parts_of(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts_of(inner)


def test_it_is_valid_openapi_3_1(description):
    assert [error.message for error in OpenAPIV31SpecValidator(description).iter_errors()] == []


def test_every_array_says_what_it_holds(description):
    assert [part for part in parts_of(description) if part.get("type") == "array" and "items" not in part] == []
    games = description["components"]["schemas"]["MatchOut"]["properties"]["games"]
    assert games == {"title": "Games", "type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}


def test_no_two_schemas_have_one_name(description):
    def below(kind):
        return {kind, *(each for child in kind.__subclasses__() for each in below(child))}

    described = description["components"]["schemas"]
    names = Counter(each.__name__ for each in below(Schema) if each.__module__.startswith(("scoring", "tournament")))
    assert [name for name, count in names.items() if count > 1 and name in described] == []


def test_the_rows_of_the_standings_and_of_a_log_have_a_schema_each(description):
    """Two classes of one name would share one, without a word."""
    schemas = description["components"]["schemas"]
    assert ("wins" in schemas["RowOut"]["required"], "entry" in schemas["LogRowOut"]["required"]) == (True, True)
