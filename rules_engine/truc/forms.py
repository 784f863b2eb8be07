"""Gives the choices of Truc's forms, and the verdict on the cards shown in one."""

from rules_engine.board import Blank, Button, HandChoice, HandForm, Situation
from rules_engine.entries import Entry
from rules_engine.errors import Notice
from rules_engine.measures import Moves
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.truc.board import envido_results, truc_results
from rules_engine.truc.cards import card_order, check_cards, trick_winner
from rules_engine.truc.envido import best_tantos, highest_seats
from rules_engine.truc.hand import State, side_of
from rules_engine.truc.table import SEATS, rung_worth
from rules_engine.words import Words


def form_values(now: Situation) -> dict[str, object]:
    words = now.words
    seats = ({"seat": seat, "side": seat[0], "pair": words.names[Side(seat[0])]} for seat in SEATS)
    deck = (card for equals in card_order(now.state.rules) for card in equals)
    return {
        "seats": [seat | {"player": words.player(seat["seat"], names_the_pair=False)} for seat in seats],
        "deck": [{"card": card, "figure": card[:-1], "suit": card[-1], "name": words.card(card)} for card in deck],
    }


def blanks(rules: Rules, words: Words) -> list[Blank]:
    halves = ((side, half) for half in ("envido", "truc") for side in Side)
    label = words.verb("piedras")
    bids = [Entry(verb, (side,)) for verb in ("envido", "vuelvo") for side in Side if rules.is_on("envido_amounts")]
    return [
        Blank(f"{label}: {words.verb(half)}, {words.names[side]}", f"piedras {side} {half} {{}}", (label,))
        for side, half in halves
    ] + [Blank(f"{words.entry_label(each)}: {label}", f"{each} {{}}", (label,)) for each in bids]


def hand_form(before: State, played: Moves, words: Words) -> HandForm:
    """Starts from how the hand ended, so that changing its truc leaves its envido as it is."""
    _ = words.gettext
    envido, truc = _result_of(played)
    envidos, trucs = [Button(_("No envido"), "-")], []
    for side, name in words.names.items():
        bids = envido_results(before, words, side)
        if envido.startswith(side) and envido not in (bid.line for bid in bids):
            bids.append(Button(envido[2:], envido))
        envidos += [Button(f"{each.label} · {name}", each.line) for each in bids]
        trucs += [Button(f"{each.label} · {name}", each.line) for each in truc_results(before, words, side)]
    trucs += [Button(words.verb("pardas"), "pardas"), Button(_("Only the envido"), "-")]
    return HandForm(
        "mano {} {}", [HandChoice(words.verb("envido"), envidos, envido), HandChoice(words.verb("truc"), trucs, truc)]
    )


def _result_of(played: Moves) -> tuple[str, str]:
    """Returns a hand's envido and truc as a whole hand's line has them. With no plays, the truc is yet to be chosen."""
    envido, truc = "-", "-" if played else ""
    for _entry, after in played:
        hand, effect = (after.previous or after).hand, after.effect
        for award in effect.awards:
            if award.reason == "envido":
                envido = f"{award.side}:{effect.worth or 'falta'}"
            elif hand.verdict:
                truc = f"{award.side}:{hand.verdict.worth or 'fora'}"
            else:  # throwing in over an envido pays both, and its worth is then the envido's
                worth = effect.worth if len(effect.awards) == 1 else rung_worth(after.rules, hand.truc.accepted)
                truc = f"{award.side}:{worth or 'fora'}"
        truc = "pardas" if Notice.REDEAL in effect.notices else truc
    return envido, truc


def verdict(state: State, entry: Entry, words: Words) -> str:
    """Says who wins with the cards shown, and names the mano wherever that decided it."""
    if len(entry.words) != len(SEATS):
        return ""
    _, is_tied = words.gettext, False
    if entry.verb == "tantos":
        winner: Side | None = best_tantos(state, entry.words)
        is_tied = {side_of(seat) for seat in highest_seats(state, entry.words)} == set(Side)
    else:
        check_cards(state.rules, entry.words)
        winner = trick_winner(entry.words)
    shown = words.entry_title(entry)
    if winner is None:
        return shown
    won = _("%(shown)s: %(pair)s wins.") % {"shown": shown, "pair": words.names[winner]}
    mano = {"player": words.player(SEATS[state.hand.mano])}
    tie = _("A tie goes to the player nearest the mano, and the mano is %(player)s.") % mano
    return f"{won} {tie}" if is_tied else won
