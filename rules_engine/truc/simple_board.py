"""Builds Truc's simple board, which takes what each pair won for the envido and for the truc."""

from dataclasses import replace

from rules_engine.board import Board, Button, FigureRow, Half, Situation
from rules_engine.sides import Side
from rules_engine.truc.board import envido_results, prompt_of, role_of, seating_buttons, truc_results
from rules_engine.truc.hand import EnvidoPhase
from rules_engine.truc.late_envido import last_hand

BIDS_IN_THE_ROW = 4  # the others are one tap more, as the falta is


def simple_board(now: Situation) -> Board:
    state, _ = now.state, now.words.gettext
    is_only_paid = state.hand.envido.phase is EnvidoPhase.PAID and not state.hand.truc.rung
    cards = Button(_("Settle it from the cards"), opens="cards", live=not (state.is_over or state.suspended))
    lacks_its_envido = state.is_over and bool(_envido_choices(now, Side.A) and last_hand(state))
    return Board(
        halves=[_half(now, side) for side in Side],
        prompt=_after_an_envido(now) if is_only_paid else prompt_of(now),
        shared=[],
        menu=[cards, *seating_buttons(now)],
        is_new_hand=state.effect.closed_hand,
        appeals=[Button(_("That hand had an envido too"), opens="last-envido")] * lacks_its_envido,
    )


def _after_an_envido(now: Situation) -> str:
    _ = now.words.gettext
    if now.after("mano A:1 ?"):  # it may have been of the hand before
        return _("Now the truc, or the next hand's envido.")
    return _("Now the truc, which ends the hand.")


def _half(now: Situation, side: Side) -> Half:
    state, words = now.state, now.words
    envidos = [_tap(now, side, "envido", choice) for choice in _envido_choices(now, side)]
    *trucs, joc_fora = (_tap(now, side, "truc", choice) for choice in truc_results(state, words, side))
    more_envido = envidos[BIDS_IN_THE_ROW:]
    more_truc = [joc_fora, _tap(now, side, "truc", Button(words.gettext("Three pardas"), "pardas"))]
    rows = [_row(now, side, "envido", envidos[:BIDS_IN_THE_ROW], more_envido)] if envidos else []
    return Half(
        side,
        words.names[side],
        state.score[side.place],
        state.games[side.place],
        role=role_of(now, side),
        warning="",
        buttons=[],
        dialogs={"more_envido": more_envido, "more_truc": more_truc, "last_envido": envidos * state.is_over},
        figure_rows=[*rows, _row(now, side, "truc", trucs, more_truc)],
    )


def _envido_choices(now: Situation, side: Side) -> list[Button]:
    """Returns the row's bids, then the falta, and then the other bids."""
    last = last_hand(now.state) if now.state.is_over else None
    choices = envido_results(last.start if last else now.state, now.words, side)
    return [*choices[:BIDS_IN_THE_ROW], *choices[-1:], *choices[BIDS_IN_THE_ROW:-1]]


def _tap(now: Situation, side: Side, verb: str, choice: Button) -> Button:
    """Returns a choice of the whole hand's form as a tap of its own."""
    line = f"mano {choice.line} ?" if verb == "envido" else f"mano - {choice.line}"
    stands_for, who = f"{now.words.verb(verb)} {choice.label}", now.words.names[side]
    # These stand for several calls, so they are slow to try, and a hand that has not begun allows them all.
    state, is_slow = now.state, not choice.label.isdigit()
    if state.is_over or state.hand.begun:
        is_live = bool(now.after(line))
    else:  # an envido that would be asked about is lit too
        is_live = not state.suspended if is_slow else bool(now.after(line.replace("?", "-")))
    return replace(choice, line=line, live=is_live, who=who, style="", stands_for=stands_for)


def _row(now: Situation, side: Side, verb: str, shown: list[Button], others: list[Button]) -> FigureRow:
    is_live = any(each.live for each in others)
    opener = Button(f"{others[0].label}…", opens=f"more-{verb}-{side}", live=is_live, style="quiet")
    return FigureRow(now.words.verb(verb), [*shown, opener])
