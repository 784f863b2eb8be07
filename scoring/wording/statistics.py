"""What each game's statistics are called, and which tallies they add up."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from scoring.tallies import BEST_CARTON, CALLED_TRUCS, COMEBACK, ZAPATERIAS


@dataclass(frozen=True, slots=True)
class Measure:
    title: Promise | str
    explanation: Promise | str
    keys: tuple[str, ...]
    is_record: bool = False  # the best single figure, rather than a total


MEASURES = {
    "cuarenta": (
        Measure(_("Most caídas"), _("With or without a limpia"), ("caida", "caida-y-limpia")),
        Measure(_("Most limpias"), _("With or without a caída"), ("limpia", "caida-y-limpia")),
        Measure(_("Most rondas"), _("A doble ronda counts as one"), ("ronda", "doble-ronda")),
        Measure(_("Best cartón"), _("Cards in a single count"), (BEST_CARTON,), is_record=True),
        Measure(_("Zapaterías given"), _("Chicas won with the rival short of a perro"), (ZAPATERIAS,)),
        Measure(_("Greatest comeback"), _("Points behind in a chica that they won"), (COMEBACK,), is_record=True),
    ),
    "truc": (
        Measure(_("Envidos won"), _("Accepted or refused"), ("envido",)),
        Measure(_("Trucs won"), _("Hands won after a truc was called"), (CALLED_TRUCS,)),
        Measure(_("Greatest comeback"), _("Piedras behind in a cama that they won"), (COMEBACK,), is_record=True),
    ),
}
