"""Builds Cuarenta's board, with one tap for the common claims and two for the rest."""

from dataclasses import replace

from rules_engine.board import Blank, Board, Button, FollowUp, Half, Situation
from rules_engine.cuarenta.awards import needs_caida, risks_zapateria
from rules_engine.cuarenta.claims import is_capture_by
from rules_engine.cuarenta.hand import State
from rules_engine.cuarenta.table import CAPTURES
from rules_engine.cuarenta.words import VERDICTS
from rules_engine.entries import Entry
from rules_engine.narration import signed
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.words import Words


def board(now: Situation) -> Board:
    state, words, _ = now.state, now.words, now.words.gettext
    dealers = [_button(now, f"{words.verb('reparte')}: {words.names[side]}", f"reparte {side}") for side in Side]
    in_play = not (state.is_over or state.suspended)
    return Board(
        halves=[_half(now, side) for side in Side],
        prompt=_prompt(now),
        shared=[Button(_("Count the cards"), opens="count", live=in_play, style="primary")],
        menu=[_button(now, words.verb("reparto"), "reparto"), *dealers],
        is_new_hand=state.effect.closed_hand,
        appeals=_appeals(state, words),
    )


def form_values(now: Situation) -> dict[str, object]:
    return {"claims": [Button(now.words.verb(verb), verb) for verb in (*CAPTURES, "ronda", "doble-ronda", "falla")]}


def blanks(_rules: Rules, words: Words) -> list[Blank]:
    count = Blank(words.verb("carton"), "carton {} {}", tuple(words.names.values()))
    veos = (Entry("veo", (side, verdict)) for side in Side for verdict in VERDICTS)
    return [count, *(Blank(words.entry_label(veo), str(veo)) for veo in veos)]


def follow_ups(entry: Entry, words: Words) -> list[FollowUp]:
    label = words.gettext("Enter it with the falla")
    sides = Side if entry.verb == "carton" else ()
    return [FollowUp(label, f"falla {side}", f"carton-y-falla {{a}} {{b}} {side}") for side in sides]


def _half(now: Situation, side: Side) -> Half:
    state, verb_name, name, _ = now.state, now.words.verb, now.words.names[side], now.words.gettext

    def claim(label: str, line: str) -> Button:
        return _button(now, label, line, name)

    captures = [claim(verb_name(verb), f"{verb} {side}") for verb in CAPTURES]
    first, second = (claim(verb_name("ronda"), f"{deal}ronda {side}") for deal in ("", "segunda "))
    asks = f"ronda-{side}"
    ronda = replace(first if first.live else replace(second, line="", opens=asks), opens_offline=asks)
    more = [
        claim(verb_name("doble-ronda"), f"doble-ronda {side}"),
        claim(_("Doble ronda, second deal"), f"segunda doble-ronda {side}"),
        *(claim(_(label), f"veo {side} {verdict}") for verdict, label in VERDICTS.items()),
        replace(
            upheld := claim(_("Veo upheld, and undo the last capture"), f"veo {side} procede-y-deshace"),
            live=upheld.live and is_capture_by(state, side),
        ),
        *(claim(verb_name(verb), f"{verb} {side}") for verb in ("pedir-mal", "mal-reparto", "falla")),
        Button(_("They ask for points…"), opens=f"asked-{side}", live=not state.is_over),
    ]
    deals = [
        replace(second, label=_("Yes, ronda in the second deal"), style="primary", stands_for=second.label),
        replace(first, label=_("No, ronda in the first deal"), stands_for=first.label),
    ]
    return Half(
        side,
        name,
        state.score[side.place],
        state.games[side.place],
        role=_("deals") if state.hand.dealer is side else "",
        warning=_warning(state, side, now.words),
        buttons=[*captures, ronda, Button(_("More…"), opens=f"more-{side}", who=name, style="wide quiet")],
        dialogs={"more": more, "ronda": deals},
    )


def _button(now: Situation, label: str, line: str, who: str = "") -> Button:
    after = now.after(line)
    return Button(label, line, live=after is not None, hint=_worth(after, now.words) if after else "", who=who)


def _appeals(state: State, words: Words) -> list[Button]:
    """Returns a veo button for the loser of a chica, who may still doubt the play that won it (rule 3b)."""
    entry = state.entry
    if not (entry and entry.names_a_side and state.effect.closed_game and state.effect.awards):
        return []
    return [Button(words.verb("veo"), opens=f"more-{entry.side.rival}")]


def _worth(after: State, words: Words) -> str:
    if not (after.entry and after.effect.awards):
        return ""
    award = after.effect.awards[0]
    if award.side is not after.entry.side and after.effect.worth is None:
        return words.gettext("the chica to the rival")
    if award.side is not after.entry.side:
        return words.gettext("%(points)s to the rival") % {"points": award.points}
    if after.effect.closed_game:
        return words.gettext("wins the match") if after.is_over else words.gettext("wins the chica")
    return signed(award.points) if award.points else "0"


def _warning(state: State, side: Side, words: Words) -> str:
    if needs_caida(state, side):
        return words.gettext("wins only with a caída")
    return words.gettext("in danger of zapatería") if risks_zapateria(state, side) else ""


def _prompt(now: Situation) -> str:
    hand, names, _ = now.state.hand, now.words.names, now.words.gettext
    for side in Side:
        if now.after(f"falla {side}"):
            return _("%(pair)s may claim the falla, under “More”.") % {"pair": names[side]}
    if not hand.begun:
        return _("New hand. The deal is with %(pair)s.") % {"pair": names[hand.dealer]}
    return _("Second deal") if hand.second_deal else _("When the cards run out, count them.")
