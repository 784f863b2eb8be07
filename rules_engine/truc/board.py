"""Builds Truc's board, which takes a hand call by call with each stake shown, or whole."""

from functools import partial

from rules_engine.board import Board, Button, Half, Situation
from rules_engine.sides import Side
from rules_engine.truc import stakes
from rules_engine.truc.hand import EnvidoPhase, State, side_of
from rules_engine.truc.seats import seating
from rules_engine.truc.table import JOC_FORA, RUNGS, SEATS, rung_worth, truc_amounts
from rules_engine.words import Words

ENVIDO_BIDS = (1, 2, 4, 6, 8)
NAMED_BIDS = (1, 2, 3, 4, 5, 6, 8, 10)


def board(now: Situation) -> Board:
    state, _ = now.state, now.words.gettext
    in_play = not (state.is_over or state.suspended)
    named = Button(_("Envido for a figure…"), opens="bid", live=in_play, works_offline=False)
    return Board(
        halves=[_half(now, side) for side in Side],
        prompt=prompt_of(now),
        shared=[
            Button(_("Whole hand"), opens="hand", live=in_play, style="primary"),
            _call(now, "baza parda", _("Parda")),
            Button(_("Cards"), opens="cards", live=in_play),
        ],
        menu=[
            Button(_("They ask for points…"), opens="asked", live=in_play),
            Button(_("Envido by a named player…"), opens="seat", live=in_play, works_offline=False),
            *[named] * state.rules.is_on("envido_amounts"),
            *seating_buttons(now),
        ],
        is_new_hand=state.effect.closed_hand,
        reminder=_envido_reminder(now),
    )


def seating_buttons(now: Situation) -> list[Button]:
    """Returns the buttons that say who deals and who sits where."""
    verb_name, names, player = now.words.verb, now.words.names, partial(now.words.player, names_the_pair=False)
    dealers = [
        Button(f"{verb_name('reparte')}: {player(seat)}", line, live=bool(now.after(line)), hint=names[Side(seat[0])])
        for seat in SEATS
        if (line := f"reparte {seat}")
    ]
    return [*dealers, *_turning(now)]


def _turning(now: Situation) -> list[Button]:
    """Returns the button that turns pair B round, if the players have names.

    With the dealer named, that gives any order.
    """
    if not now.words.players:
        return []
    name, line = now.words.names[Side.B], str(seating(Side.B, is_turned=Side.B not in now.state.turned))
    return [Button(now.words.verb("asientos"), line, hint=name, who=name)]


def _half(now: Situation, side: Side) -> Half:
    state, verb_name, name, _ = now.state, now.words.verb, now.words.names[side], now.words.gettext
    hand = state.hand
    raised = "vuelvo" if hand.envido.phase is EnvidoPhase.UNANSWERED else "envido"
    verbs = (
        raised,
        "falta",
        RUNGS[min(hand.truc.rung, JOC_FORA - 1)],
        "me-voy",
        "quiero",
        "no-quiero",
        "gana-envido",
        "baza",
    )
    buttons = [_call(now, f"{verb} {side}", verb_name(verb), name) for verb in verbs]
    return Half(
        side,
        name,
        state.score[side.place],
        state.games[side.place],
        role=role_of(now, side),
        warning=_("bazas: %(count)s") % {"count": hand.tricks.count(side)} if side in hand.tricks else "",
        buttons=[*buttons, _call(now, f"gana {side}", verb_name("gana"), name, style="wide")],
        dialogs={"envido": envido_results(now.state, now.words, side), "truc": truc_results(state, now.words, side)},
    )


def role_of(now: Situation, side: Side) -> str:
    """Returns whether a pair is mano or deals, with the player's name if that is known."""
    hand, _ = now.state.hand, now.words.gettext
    is_mano = side_of(hand.mano) is side
    seat = SEATS[hand.mano if is_mano else hand.dealer]
    if seat not in now.words.players:
        return _("mano") if is_mano else _("deals")
    return (_("mano: %(seat)s") if is_mano else _("deals: %(seat)s")) % {"seat": now.words.player(seat)}


def _call(now: Situation, line: str, label: str, who: str = "", style: str = "") -> Button:
    after = now.after(line)
    hint = _stake_of(now, line.split()[0], after) if after else ""
    return Button(label, line, live=after is not None, works_offline=False, hint=hint, who=who, style=style)


def _stake_of(now: Situation, verb: str, after: State) -> str:
    state, _ = now.state, now.words.gettext
    on_envido = state.hand.envido.phase is EnvidoPhase.UNANSWERED
    if verb in ("envido", "vuelvo", "falta", "gana-envido") or (verb == "quiero" and on_envido):
        return _envido_words(
            now.words, stakes.if_accepted(state, (state if verb == "gana-envido" else after).hand.envido)
        )
    if verb in RUNGS or verb == "quiero":
        return _truc_words(now, after.hand.truc.rung)
    if verb == "no-quiero" and on_envido:
        return _("gives %(stake)s") % {"stake": _envido_words(now.words, stakes.if_refused(state, state.hand.envido))}
    stake = _truc_words(now, state.hand.truc.accepted)
    if verb == "me-voy" and on_envido:
        stake = f"{stakes.if_refused(state, state.hand.envido).pays} + {stake}"
    return (
        _("gives %(stake)s") % {"stake": stake} if verb in ("no-quiero", "me-voy") else stake if verb == "gana" else ""
    )


def _envido_words(words: Words, stake: stakes.Stake) -> str:
    _ = words.gettext
    if stake.pays is None:
        return _("the cama")
    return (
        str(stake.pays)
        if stake.pays == stake.bid
        else _("%(bid)s, pays %(pays)s") % {"bid": stake.bid, "pays": stake.pays}
    )


def _truc_words(now: Situation, rung: int) -> str:
    rules, _ = now.state.rules, now.words.gettext
    return str(rung_worth(rules, rung) or (_("the match") if rules["joc_fora"] == "match" else _("the cama")))


def envido_results(state: State, words: Words, side: Side) -> list[Button]:
    """Returns the envido's choices in a whole hand. Each `line` is a piece of that hand's line."""
    _ = words.gettext
    if state.rules["envido_calls"] == "0":
        return []
    bids = [
        (bid, stakes.capped(state, bid)) for bid in (NAMED_BIDS if state.rules.is_on("envido_amounts") else ENVIDO_BIDS)
    ]
    return [
        *(
            Button(
                str(bid), f"{side}:{bid}", hint="" if stake.pays == bid else _("pays %(pays)s") % {"pays": stake.pays}
            )
            for bid, stake in bids
        ),
        Button(words.verb("falta"), f"{side}:falta", hint=_envido_words(words, stakes.falta_stake(state))),
    ]


def truc_results(state: State, words: Words, side: Side) -> list[Button]:
    buttons = [Button(str(piedras), f"{side}:{piedras}") for piedras in truc_amounts(state.rules)]
    return [*buttons, Button(words.verb("joc-fora"), f"{side}:fora", style="wide")]


def _envido_reminder(now: Situation) -> str:
    state, _ = now.state, now.words.gettext
    if state.hand.envido.phase is EnvidoPhase.NOT_CALLED:
        return ""
    if state.hand.verdict:
        return _("Only this hand's envido is missing.")
    if state.hand.envido.phase is EnvidoPhase.PAID:
        return _("This hand's envido is entered already.")
    return _("This hand has an envido open: say who won it.")


def prompt_of(now: Situation) -> str:
    state, names, _ = now.state, now.words.names, now.words.gettext
    hand = state.hand
    if caller := hand.awaited_by:
        if hand.envido.phase is EnvidoPhase.UNANSWERED:
            accepted, refused = (
                _envido_words(now.words, stake(state, hand.envido)) for stake in (stakes.if_accepted, stakes.if_refused)
            )
        else:
            accepted, refused = (_truc_words(now, rung) for rung in (hand.truc.rung, hand.truc.accepted))
        params = {"pair": names[caller.rival], "accepted": accepted, "refused": refused}
        return _("%(pair)s to answer. Quiero: %(accepted)s · no quiero: %(refused)s") % params
    if hand.verdict:
        return _("The truc is decided. Who won the envido?")
    if not hand.begun and SEATS[hand.mano] in now.words.players:
        return _("New hand. The mano is %(player)s.") % {"player": now.words.player(SEATS[hand.mano])}
    if not hand.begun:
        return _("New hand. The mano is with %(pair)s.") % {"pair": names[side_of(hand.mano)]}
    facts = [_("The hand is worth %(stake)s.") % {"stake": _truc_words(now, hand.truc.accepted)}]
    if hand.envido.phase is EnvidoPhase.ACCEPTED:
        facts.append(_("The envido is still to be settled."))
    if None in hand.tricks:
        facts.append(_("Pardas: %(count)s.") % {"count": hand.tricks.count(None)})
    return " ".join(facts)
