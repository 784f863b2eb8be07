import pytest

from tournament.rosters.names import players_changed, renamed_after


@pytest.mark.parametrize(
    ("name", "players", "changes", "expected"),
    [
        ("Ana / Pep", ["Ana", "Pep"], {"Pep": "Eva"}, "Ana / Eva"),
        ("Pep i Ana", ["Ana", "Pep"], {"Pep": "Eva"}, "Eva i Ana"),
        ("JOSE y María", ["José", "María"], {"José": "Iñaki"}, "Iñaki y María"),
        ("Ana y Pep", ["Ana Pérez", "Pep Soler"], {"Pep Soler": "Eva Mora"}, "Ana y Eva Mora"),
        ("Ana y Pep", ["Ana Pérez", "Pep Soler"], {"Pep Soler": "Pep Solé"}, "Ana y Pep"),
        ("Ana y Ana María", ["Ana María", "Ana"], {"Ana": "Zoe"}, "Zoe y Ana María"),
        ("Josep Puig i Ferrer / Ana", ["Josep Puig i Ferrer", "Ana"], {"Josep Puig i Ferrer": "Eva"}, "Eva / Ana"),
        ("Caída y Limpia", ["Ana", "Pep"], {"Pep": "Eva"}, None),
        ("Ana y compañía", ["Ana", "Pep"], {"Ana": "Eva"}, None),
        ("Carlos", ["Carlos", "Pep"], {"Carlos": "Eva"}, None),
    ],
)
def test_only_a_name_made_of_its_players_follows_them(name, players, changes, expected):
    assert renamed_after(name, players, changes) == expected


@pytest.mark.parametrize(
    ("after", "expected"), [(["Pep", "Ana"], {}), (["Pep", "Anna"], {"Ana": "Anna"}), (["Ana"], {})]
)
def test_a_corrected_player_is_found_in_any_order(after, expected):
    assert players_changed(["Ana", "Pep"], after) == expected
