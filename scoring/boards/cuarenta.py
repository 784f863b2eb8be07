"""Cuarenta's board: one tap for the common claims, two for the rest."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules_engine.cuarenta.awards import needs_caida, risks_zapateria
from rules_engine.cuarenta.claims import is_capture_by
from rules_engine.cuarenta.table import CAPTURES
from rules_engine.match import State
from rules_engine.options import Rules
from rules_engine.sides import Side
from scoring.boards.parts import Board, Button, Half, after_tap
from scoring.wording.entries import VERDICTS, Names, verb_name


def board(state: State, names: Names) -> Board:
    dealers = [_button(state, verb_name("reparte") + f": {names[side]}", f"reparte {side}") for side in Side]
    return Board(
        halves=[_half(state, side, names[side]) for side in Side],
        prompt=_prompt(state, names),
        shared=[
            Button(_("Count the cards"), opens="count", live=not (state.is_over or state.suspended), style="primary")
        ],
        menu=[_button(state, verb_name("reparto"), "reparto"), *dealers],
        is_new_hand=state.effect.closed_hand,
    )


def forms(rules: Rules, names: Names) -> dict[str, object]:
    """What the game's forms need, which no entry changes."""
    return {"claims": [(verb, verb_name(verb)) for verb in (*CAPTURES, "ronda", "doble-ronda", "falla")]}


def _half(state: State, side: Side, name: str) -> Half:
    def claim(label: str, line: str) -> Button:
        return _button(state, label, line, name)

    captures = [claim(verb_name(verb), f"{verb} {side}") for verb in CAPTURES]
    first, second = (claim(verb_name("ronda"), f"{deal}ronda {side}") for deal in ("", "segunda "))
    asks = f"ronda-{side}"
    ronda = replace(first if first.live else replace(second, line="", opens=asks), opens_offline=asks)
    more = [
        claim(verb_name("doble-ronda"), f"doble-ronda {side}"),
        claim(_("Doble ronda, second deal"), f"segunda doble-ronda {side}"),
        *(claim(str(label), f"veo {side} {verdict}") for verdict, label in VERDICTS.items()),
        replace(
            upheld := claim(_("Veo upheld, and undo the last capture"), f"veo {side} procede-y-deshace"),
            live=upheld.live and is_capture_by(state, side),
        ),
        *(claim(verb_name(verb), f"{verb} {side}") for verb in ("pedir-mal", "mal-reparto", "falla")),
        Button(_("They ask for points…"), opens=f"asked-{side}", live=not state.is_over),
    ]
    deals = [
        replace(second, label=_("Yes, ronda in the second deal"), style="primary"),
        replace(first, label=_("No, ronda in the first deal")),
    ]
    return Half(
        side,
        name,
        state.score[side.place],
        state.games[side.place],
        role=_("deals") if state.hand.dealer is side else "",
        warning=_warning(state, side),
        buttons=[*captures, ronda, Button(_("More…"), opens=f"more-{side}", who=name, style="wide quiet")],
        dialogs={"more": more, "ronda": deals},
    )


def _button(state: State, label: str, line: str, who: str = "") -> Button:
    after = after_tap(state, line)
    return Button(label, line, live=after is not None, hint=_worth(after) if after else "", who=who)


def _worth(after: State) -> str:
    if not (after.entry and after.effect.awards):
        return ""
    award = after.effect.awards[0]
    if award.side is not after.entry.side:
        return _("%(points)s to the rival") % {"points": award.points}
    if after.effect.closed_game:
        return _("wins the match") if after.is_over else _("wins the chica")
    return f"−{-award.points}" if award.points < 0 else f"+{award.points}" if award.points else "0"


def _warning(state: State, side: Side) -> str:
    if needs_caida(state, side):
        return _("wins only with a caída")
    return _("in danger of zapatería") if risks_zapateria(state, side) else ""


def _prompt(state: State, names: Names) -> str:
    for side in Side:
        if after_tap(state, f"falla {side}"):
            return _("%(pair)s may claim the falla, under “More”.") % {"pair": names[side]}
    if not state.hand.begun:
        return _("New hand. The deal is with %(pair)s.") % {"pair": names[state.hand.dealer]}
    return _("Second deal") if state.hand.second_deal else _("When the cards run out, count them.")
