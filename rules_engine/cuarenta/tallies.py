"""Counts what a match of Cuarenta adds to the statistics."""

from collections.abc import Iterator

from rules_engine.cuarenta.count import piles_of
from rules_engine.measures import COMEBACK, HOUSE_AWARDS, Measure, Moves, common_tally
from rules_engine.sides import Side
from rules_engine.vocabulary import gettext_noop as _

BEST_CARTON = "best_carton"
ZAPATERIAS = "zapaterias"

MEASURES = (
    Measure(_("Most caídas"), _("With or without a limpia"), ("caida", "caida-y-limpia"), name=_("Caídas")),
    Measure(_("Most limpias"), _("With or without a caída"), ("limpia", "caida-y-limpia"), name=_("Limpias")),
    Measure(_("Most rondas"), _("A doble ronda counts as one"), ("ronda", "doble-ronda"), name=_("Rondas")),
    Measure(_("Best cartón"), _("Cards in a single count"), (BEST_CARTON,), is_record=True),
    Measure(_("Zapaterías given"), _("Chicas won with the rival short of a perro"), (ZAPATERIAS,), is_news=True),
    Measure(_("Greatest comeback"), _("Points behind in a chica that they won"), (COMEBACK,), is_record=True),
    HOUSE_AWARDS,
)


def tally(moves: Moves, side: Side) -> dict[str, int]:
    moves = _moves_that_stand(moves)
    feats = {
        BEST_CARTON: max(_cartons(moves, side), default=0),
        ZAPATERIAS: sum(game.zapateria and game.winner is side for game in moves[-1][1].results),
    }
    return common_tally(moves, side, **feats)


def _moves_that_stand(moves: Moves) -> Moves:
    """Returns the moves without the captures that a veo annulled, which stay in the log but did not happen."""
    standing = list(moves[:0])
    for entry, after in moves:
        if entry.verb == "veo" and "anula" in entry.words:
            standing.pop()
        standing.append((entry, after))
    return standing


def _cartons(moves: Moves, side: Side) -> Iterator[int]:
    for entry, after in moves:
        if any(award.reason == "carton" and award.side is side for award in after.effect.awards):
            yield piles_of(entry)[side.place]
