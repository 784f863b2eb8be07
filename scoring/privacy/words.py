"""Says where a mention was found."""

from django.db.models import Model
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.models import LogEntry, Sheet, Tablet
from scoring.privacy.selectors.plans import OfferedMention
from tournament.models import AuditEvent, Club, Entrant, JudgeLink, Match, Picture, Player, Round, Series, Stage
from tournament.models.privacy import Holds, fields_holding
from tournament.models.settings import settings_of

_PLACES: dict[type[Model], StrOrPromise] = {
    AuditEvent: _("Who did what"),
    Club: _("Club"),
    Entrant: _("Pairs"),
    JudgeLink: _("Judges"),
    LogEntry: _("Acta"),
    Match: _("Matches"),
    Picture: _("Logo, sponsors and crests"),
    Player: _("Who is who"),
    Round: _("Venue"),
    Series: _("Name"),
    Sheet: _("Acta"),
    Stage: _("Stage"),
    Tablet: _("Judges"),
}


def place_of(offer: OfferedMention) -> str:
    text = offer.text
    if offer.mention.is_an_earlier_name:
        return str(_("Perhaps their name before it was corrected. If you tick it, it goes from every text"))
    if text.field in fields_holding(text.model, Holds.ADDRESS):
        return str(_("Its address on the web. If that changes, old links and printed QR codes stop working"))
    if text.field in fields_holding(text.model, Holds.VENUE):
        return str(_("Venue"))
    setting = settings_of(text.model).get(text.field)
    return str(setting.label if setting else _PLACES.get(text.model, _("Stage")))
