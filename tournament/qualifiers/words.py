"""Puts places, plans and changes into words."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict
from tournament.matches.words import given_group_name
from tournament.models import Entrant
from tournament.qualifiers.selectors.lines import QualifierFate, QualifierLine
from tournament.qualifiers.selectors.places import Place
from tournament.qualifiers.selectors.plans import QualifierPlan
from tournament.qualifiers.selectors.sources import SourceChange, SourceWatch


def names_of(pairs: Mapping[int, Entrant], numbers: Iterable[int]) -> str:
    return "; ".join(name_of(pairs, number) for number in numbers)


def name_of(pairs: Mapping[int, Entrant], number: int) -> str:
    return pairs[number].name if number in pairs else _("Pair %(number)s") % {"number": number}


def place_text(place: Place, group: str = "") -> str:
    text = _("Place %(place)s") if place.place > 0 else _("Place %(place)s from the foot")
    return " · ".join(filter(None, [group, text % {"place": abs(place.place)}]))


def tie_text(source: object, pairs: str) -> str:
    message = _("In “%(source)s” these pairs are level across the places asked for: %(pairs)s.")
    return message % {"source": source, "pairs": pairs}


def tie_problem(plan: QualifierPlan) -> Conflict:
    ties = [(revision, tie) for revision in plan.revisions for tie in revision.after.ties]
    texts = [tie_text(revision.ask.source, names_of(revision.pairs, tie)) for revision, tie in ties]
    how = _(
        "Settle it by a play-off, lots or a decision, and give their order and the reason. "
        "Or ask for all of those places, or for none."
    )
    problem = Conflict("tie_at_cut", " ".join([*texts, how]))
    problem.details = {
        "ties": [
            {"tournament": each.row.slug, "pairs": [{"number": one, "name": name_of(each.pairs, one)} for one in tie]}
            for each, tie in ties
        ]
    }
    return problem


def line_text(plan: QualifierPlan, line: QualifierLine) -> str:
    texts = [_fate_text(plan, line)]
    if line.group:
        texts.append(_("It goes to “%(group)s”.") % {"group": given_group_name(line.group)})
    if line.replaces and line.replaces.is_drawn:
        texts.append(_("It takes the seat of %(pair)s in the draw.") % {"pair": line.replaces.name})
        if plan.tournament.has_a_calendar:
            texts.append(_("Its matches keep their dates and venues: check them under Fixtures."))
    elif line.fate in (QualifierFate.ENTERS, QualifierFate.RETURNS) and plan.stage.is_drawn and not line.is_drawn:
        texts.append(_("The draw is made: give it a seat from its own page, under Pairs."))
    there = line.revision.pairs.get(line.number or 0)
    if there and there.withdrawn and line.holds_a_place:
        texts.append(_("It withdrew from that tournament."))
    return " ".join(texts)


def _fate_text(plan: QualifierPlan, line: QualifierLine) -> str:
    if line.fate is QualifierFate.LEAVES and plan.keeps_on_record(line):
        return _("Loses its place, and is withdrawn.")
    return {
        QualifierFate.ENTERS: _("Enters."),
        QualifierFate.RETURNS: _("Had withdrawn, and comes back."),
        QualifierFate.PRESENT: _("Is on the list already, and enters once."),
        QualifierFate.TWICE: _(
            "Qualifies twice, and enters once. If it declines one place, that goes to the next pair."
        ),
        QualifierFate.MOVES: _("Is on the list already, in another group."),
        QualifierFate.HOLDS: _("Was brought in already."),
        QualifierFate.REMOVED: _("Has been removed from the list."),
        QualifierFate.VACANT: _("No pair is left to take this place."),
        QualifierFate.LEAVES: _("Loses its place, and is removed from the list with its details."),
        QualifierFate.GOES_BACK: _("Loses its place, and returns to its own group."),
        QualifierFate.STAYS: _("Loses this place, but stays on the list: it has another, or was entered by hand."),
    }[line.fate]


def change_text(watch: SourceWatch) -> str:
    named = {"source": watch.source}
    if watch.change is SourceChange.REOPENED:
        return _("“%(source)s” has something to play again, so its places may change.") % named
    if watch.change is SourceChange.TIE:
        return " ".join(tie_text(watch.source, names_of(watch.pairs, tie)) for tie in watch.due.ties)
    taken, due = watch.taken.groups, watch.due.groups
    parts = (
        (_("Now with a place: %(pairs)s."), [pair for pair in due if pair not in taken]),
        (_("No longer with one: %(pairs)s."), [pair for pair in taken if pair not in due]),
        (_("Now for another group: %(pairs)s."), [pair for pair in due if taken.get(pair, due[pair]) != due[pair]]),
    )
    lists = (text % {"pairs": names_of(watch.pairs, pairs)} for text, pairs in parts if pairs)
    return " ".join([_("The results of “%(source)s” have changed.") % named, *lists])


def fed_text(watch: SourceWatch) -> str:
    """Tells a source's own organizers that their correction reaches another tournament."""
    message = _("“%(tournament)s” has taken pairs from this tournament, and its desk is being told:")
    return f"{message % {'tournament': watch.row.tournament}} {change_text(watch)}"
