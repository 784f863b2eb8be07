"""Changes to a sheet that are not entries: who holds it, what the pairs agreed, and new friendlies."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from rules_engine.entries import one_line
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import LaterEntryRefused, fold
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import SheetReading, rules_before_agreement, stored_rows
from scoring.sheets.services.log import judged, locked, note_writer
from tournament.accounts.selectors import Scorer, site_settings
from tournament.core.errors import Conflict, Forbidden, TooMany
from tournament.core.services.audit import audit
from tournament.core.services.lock import mark_outline_changed, write_lock

MAX_FRIENDLIES_AN_HOUR = 300  # anybody may start one, and its log is never deleted
CONTACT_NOTED_EVERY = timedelta(seconds=10)


def note_contact(reading: SheetReading, device: str, scorer: Scorer) -> None:
    """Records that a tablet was heard from. A tablet that shows a sheet holds it, unless another does."""
    sheet = reading.sheet
    if reading.needs_take_over(device, scorer) or reading.state.is_over:
        return
    if sheet.holder != device or not sheet.last_contact or timezone.now() - sheet.last_contact > CONTACT_NOTED_EVERY:
        with write_lock():  # unless another tablet took over meanwhile
            unchanged = Sheet.objects.filter(pk=sheet.pk, holder=sheet.holder)
            unchanged.update(holder=device, holder_name=scorer.name, last_contact=timezone.now())


def take_over(sheet: Sheet, device: str, scorer: Scorer) -> None:
    """Makes a tablet the sheet's holder. One that players take from a judge is marked until a judge takes it back."""
    with locked(sheet) as reading:
        if reading.is_closed_to(scorer):
            return
        keeper = Sheet.Keeper.JUDGE if not scorer.is_player else Sheet.Keeper.TAKEN if reading.sheet.keeper else ""
        holding = {"holder": device, "holder_name": scorer.name, "last_contact": timezone.now()}
        Sheet.objects.filter(pk=sheet.pk).update(keeper=keeper, **holding)
        if sheet.tournament and reading.summary:
            audit(sheet.tournament, scorer.name, "tablet_took_over", match=str(reading.summary))


def open_options(sheet: Sheet) -> list[str]:
    if sheet.tournament:
        return list(sheet.tournament.open_options)
    return [option.name for option in GAMES[sheet.game].options if option.agreeable]


def can_agree(sheet: Sheet) -> bool:
    """Returns whether the game lets pairs agree anything. Words can be agreed even where no option is open."""
    return any(option.agreeable for option in GAMES[sheet.game].options)


def check_rules_open(reading: SheetReading) -> None:
    if reading.state.has_play:
        raise _rules_frozen()


def agree(sheet: Sheet, options: Mapping[str, str], text: str, scorer: Scorer) -> None:
    """Records the rules that both pairs change for their match, before any play."""
    with locked(sheet) as reading:
        sheet, game = reading.sheet, GAMES[sheet.game]
        check_rules_open(reading)
        if scorer.is_player and reading.is_judged:
            raise judged()
        if not set(options) <= set(open_options(sheet)):
            raise Forbidden("option_closed", _("The organizer has not left that rule open."))
        base = rules_before_agreement(sheet)
        rules = game.rules(options={**base.options, **options}, version=sheet.rules_version)
        earlier = {} if sheet.match else sheet.agreed_options  # a friendly's first entry has made them its own
        sheet.agreed_options = {name: rules[name] for name in options if rules[name] != base[name] or name in earlier}
        sheet.agreed_text, sheet.agreed_before, sheet.agreed_at = one_line(text), scorer.name, timezone.now()
        if sheet.length:  # the dealer, notes, and play that was undone
            try:
                fold(rules, stored_rows(sheet))
            except (Refusal, LaterEntryRefused) as error:
                raise _rules_frozen() from error
            sheet.options = dict(rules.options)
        note_writer(sheet, scorer)
        sheet.save()
        if sheet.tournament_id:
            mark_outline_changed(sheet.tournament_id)


def start_friendly(
    game: str, preset: str, name_a: str, name_b: str, key: UUID | None = None, options: Mapping[str, str] | None = None
) -> Sheet:
    """Starts a friendly. With `key`, a browser began it by itself, and sending it again counts once."""
    check_friendlies_allowed()
    options = dict(GAMES[game].rules(preset, options).options)
    with write_lock():
        if key and (begun := Sheet.objects.filter(key=key).first()):
            return begun
        recent = Sheet.objects.filter(tournament=None, created_at__gt=timezone.now() - timedelta(hours=1))
        if recent.count() >= MAX_FRIENDLIES_AN_HOUR:
            raise TooMany("too_many_friendlies", _("Too many friendly matches have been started. Try again later."))
        return Sheet.objects.create(key=key or uuid4(), game=game, options=options, name_a=name_a, name_b=name_b)


def check_friendlies_allowed() -> None:
    if not site_settings().allows_friendlies:
        raise Forbidden("no_friendlies", _("The organizer has not switched on friendly matches."))


def _rules_frozen() -> Conflict:
    return Conflict("rules_frozen", _("Play has been entered, so the match's rules can no longer change."))
