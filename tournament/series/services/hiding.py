"""Keeps a series' hidden players off its tournaments' public pages."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournament.core.cache import RevisionCache
from tournament.core.selectors.published import once_in_a_copy, published_copy
from tournament.core.words.masks import Mask
from tournament.models import Player, Tournament
from tournament.rosters.identities import is_called_after
from tournament.rosters.scrubbing import Scrubber, replaced
from tournament.series.selectors.hidden import teams_in
from tournament.series.selectors.people import People
from tournament.series.services.counting import count_of

_masks: RevisionCache["HiddenNames"] = RevisionCache()


class HiddenNames:
    """Masks each hidden player's name, and the name of each pair that is called after one."""

    def __init__(self, tournament: Tournament, people: People, revision: int) -> None:
        self.revision = revision  # of the series
        register, hidden = people.players, _("Hidden player")
        rows = (row for row in register.rows.values() if register.root(row.pk) in register.hidden)
        full_names = {
            name for row in rows if not row.is_namesake for name in (row.name, row.chosen_name) if " " in name
        }
        going: dict[str, str] = {}
        others: set[str] = set()
        for entrant, name, players, substitutes in teams_in(tournament):
            own = [
                each for each in (*(players or [name]), *substitutes) if people.player(entrant, each) in register.hidden
            ]
            going |= dict.fromkeys(own, hidden)
            others.update(each for each in (*players, *substitutes) if each not in own)
            if players and any(is_called_after(name, each) for each in own):
                going[name] = " / ".join(hidden if each in own else each for each in players)
            elif players and not own and any(is_called_after(name, each) for each in players):
                others.add(name)
        going = dict.fromkeys(full_names - others, hidden) | going
        self._in_lower_case = {name for name in going if name.islower()}
        self._names = Scrubber({old: new for old, new in going.items() if len(old) > 1}, others)

    def __call__(self, text: str) -> str:
        found = self._names.found_in(text)
        return replaced(text, ((span, new) for span, new in found if self._is_a_name(text[slice(*span)])))

    def _is_a_name(self, found: str) -> bool:
        """Returns false for one word in lower case, which is an ordinary word unless the name was entered so."""
        return " " in found or not found.islower() or found in self._in_lower_case


def hidden_names(tournament: Tournament) -> HiddenNames | None:
    """Returns None, at the cost of one query at most, where nobody is hidden. Never call it under the write lock."""
    if not tournament.series_id:
        return None
    hidden = Player.objects.filter(series=tournament.series_id, is_hidden=True)
    revision = hidden.values_list("series__revision", flat=True).first()
    if revision is None:
        return None

    def work_out() -> HiddenNames:
        assert tournament.series
        return HiddenNames(tournament, count_of(tournament.series).people, revision)

    return _masks.get(tournament, work_out, get_language(), revision)


def mask_of(tournament: Tournament) -> Mask | None:
    """Returns what the public's texts pass through: it takes out hidden players, and what a copy leaves out."""

    def work_out() -> Mask | None:
        names, copy = hidden_names(tournament), published_copy()
        details = copy.without_details if copy else None
        return (lambda text: details(names(text))) if names and details else names or details

    return once_in_a_copy((HiddenNames, tournament.pk), work_out)
