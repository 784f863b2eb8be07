"""Entries in the games' own words."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.entries import Entry
from rules_engine.errors import Notice
from rules_engine.match import State
from rules_engine.sides import Side
from rules_engine.state import Award, GameResult
from rules_engine.truc.cards import trick_winner
from rules_engine.truc.envido import NOT_SHOWN, tantos_of
from rules_engine.truc.table import SEATS
from tournament.wording.matches import ending_name

Names = Mapping[Side, str]
LETTERS: Names = {Side.A: "A", Side.B: "B"}

VERBS = {
    "marcador": gettext_lazy("Score set by the judge"),
    "parcial": gettext_lazy("Final score from paper"),
    "resultado": gettext_lazy("Result"),
    "ausente": gettext_lazy("Did not turn up"),
    "abandona": gettext_lazy("Retires"),
    "decide": gettext_lazy("The judge awards the match"),
    "suspende": gettext_lazy("Suspended"),
    "reanuda": gettext_lazy("Resumed"),
    "nota": gettext_lazy("Note"),
    "deshacer": gettext_lazy("Undo"),
    "reparte": gettext_lazy("Deals"),
    "reparto": gettext_lazy("Second deal"),
    "caida": gettext_lazy("Caída"),
    "limpia": gettext_lazy("Limpia"),
    "caida-y-limpia": gettext_lazy("Caída y limpia"),
    "ronda": gettext_lazy("Ronda"),
    "doble-ronda": gettext_lazy("Doble ronda"),
    "veo": gettext_lazy("Juego y veo"),
    "pedir-mal": gettext_lazy("False claim"),
    "mal-reparto": gettext_lazy("Misdeal"),
    "carton": gettext_lazy("Cartón"),
    "falla": gettext_lazy("Falla"),
    "envido": gettext_lazy("Envido"),
    "vuelvo": gettext_lazy("Vuelvo"),
    "falta": gettext_lazy("Falta"),
    "quiero": gettext_lazy("Quiero"),
    "no-quiero": gettext_lazy("No quiero"),
    "gana-envido": gettext_lazy("Wins the envido"),
    "tantos": gettext_lazy("Tantos"),
    "truc": gettext_lazy("Truc"),
    "retruc": gettext_lazy("Retruc"),
    "quatre-val": gettext_lazy("Quatre val"),
    "joc-fora": gettext_lazy("Joc fora"),
    "baza": gettext_lazy("Baza"),
    "gana": gettext_lazy("Wins the hand"),
    "pardas": gettext_lazy("Three pardas"),
    "me-voy": gettext_lazy("Me voy"),
    "piedras": gettext_lazy("Piedras"),
    # Not entries, but what a count can be paid as.
    "dada": gettext_lazy("Dada"),
    "majority": gettext_lazy("Majority"),
}
VERDICTS = {
    "procede": gettext_lazy("Veo upheld"),
    "anula": gettext_lazy("Veo annuls the capture"),
    "no-procede": gettext_lazy("Veo rejected"),
}
NOTICES = {
    Notice.ONLY_CAIDA: gettext_lazy("On 38 only a caída scores."),
    Notice.BARRED: gettext_lazy("Under these rules that no longer scores at this height."),
    Notice.STOPPED_AT_38: gettext_lazy("The score stops at 38: only a caída reaches 40."),
    Notice.LOW_COUNT: gettext_lazy("Fewer than 30 cards in all: the count looks low."),
    Notice.ENVIDO_CAPPED: gettext_lazy("An envido pays no more than the leader lacks."),
    Notice.REDEAL: gettext_lazy("The truc does not count, and the same player deals again."),
}
SUITS = {
    "o": gettext_lazy("%(figure)s of oros"),
    "c": gettext_lazy("%(figure)s of copas"),
    "e": gettext_lazy("%(figure)s of espadas"),
    "b": gettext_lazy("%(figure)s of bastos"),
}


@dataclass(frozen=True, slots=True)
class Told:
    """An entry with what it did."""

    entry: Entry
    state: State  # after it
    names: Names

    @property
    def what(self) -> str:
        return entry_title(self.entry)

    @property
    def side(self) -> Side | None:
        if self.entry.verb == "baza" and len(self.entry.words) == len(SEATS):
            return trick_winner(self.entry.words)
        return self.entry.side if self.entry.names_a_side else None

    @property
    def who(self) -> str:
        return self.names[self.side] if self.side else ""

    @property
    def points(self) -> str:
        """A bare figure where they go to the entry's own side; otherwise with whose they are, and what for."""
        awards = self.state.effect.awards
        if len(awards) == 1 and awards[0].side is self.side:
            return _signed(awards[0])
        is_plain = len(awards) == 1 and awards[0].reason == self.entry.verb
        shares = ((verb_name(award.reason).lower(), f"{self.names[award.side]} {_signed(award)}") for award in awards)
        return ", ".join(share if is_plain else f"{reason}: {share}" for reason, share in shares)

    @property
    def notices(self) -> list[str]:
        return [str(NOTICES[notice]) for notice in self.state.effect.notices]

    @property
    def score(self) -> tuple[int, int]:
        closed = self.state.effect.closed_game
        return closed.score if closed else self.state.score

    def __str__(self) -> str:
        subject = f"{self.what}, {self.who}" if self.who else self.what
        points = self.points
        return f"{subject} {points}".strip() if points[:1] in ("", "+", "−") else f"{subject} · {points}"


def told(state: State, names: Names, last: int | None = None) -> list[Told]:
    """The entries in force, oldest first; or only the `last` few."""
    newest_first: list[Told] = []
    for entry, after in state.history():
        if len(newest_first) == last:
            break
        newest_first.append(Told(entry, after, names))
    return newest_first[::-1]


def verb_name(verb: str) -> str:
    return str(VERBS[verb])


def card_name(card: str) -> str:
    return str(SUITS[card[-1]]) % {"figure": card[:-1]} if card[-1] in SUITS else card


def entry_title(entry: Entry) -> str:
    """Without the pair's name."""
    name, words = verb_name(entry.verb), entry.words
    match entry.verb:
        case "veo":
            name = str(VERDICTS[words[1]])
        case "marcador" | "parcial" | "resultado" | "carton":
            name = f"{name} {'-'.join(words)}"
        case "ausente" if not entry.names_a_side:
            name = _("Neither pair turned up")
        case "piedras":
            name = verb_name(words[1])
        case "tantos":
            shown = (f"{seat} {tantos_of(word)}" for seat, word in zip(SEATS, words, strict=True) if word != NOT_SHOWN)
            name = f"{name} ({', '.join(shown)})"
        case "baza" if len(words) == len(SEATS):
            name = name if trick_winner(words) else _("Baza parda")
            name = f"{name} ({', '.join(map(card_name, words))})"
        case "baza" if not entry.names_a_side:
            name = _("Baza parda")
        case _ if words and words[0] in SEATS:
            name = f"{name} ({words[0]})"
    return f"{name}: {entry.text}" if entry.text else name


def entry_label(entry: Entry, names: Names) -> str:
    """For an entry whose effect is not known."""
    return f"{entry_title(entry)}, {names[entry.side]}" if entry.names_a_side else entry_title(entry)


def game_name(game: str, number: int) -> str:
    return (_("Chica %(number)s") if game == "cuarenta" else _("Cama %(number)s")) % {"number": number}


def game_won(game: str, result: GameResult, names: Names) -> str:
    message = _("Chica to %(pair)s, %(score)s") if game == "cuarenta" else _("Cama to %(pair)s, %(score)s")
    text = message % {"pair": names[result.winner], "score": f"{max(result.score)}-{min(result.score)}"}
    return " · ".join([text, _("zapatería")]) if result.zapateria else text


def match_won(state: State, names: Names) -> str:
    if state.winner is None:
        return _("Neither pair turned up")
    figures = {"pair": names[state.winner], "games": f"{max(state.games)}-{min(state.games)}"}
    return " ".join([_("Match to %(pair)s, %(games)s") % figures, ending_name(state.ending)]).strip()


def _signed(award: Award) -> str:
    return f"−{-award.points}" if award.points < 0 else f"+{award.points}"
