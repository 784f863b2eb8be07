"""States Cuarenta's rules and point table in our own words, under the numbers that refusals cite."""

from rules_engine.cuarenta.table import CARTON_CARDS, CLAIMS, DECK, ONLY_CAIDA_FROM, carton_points
from rules_engine.options import Rules
from rules_engine.rulebook import (
    Paragraph,
    PointTable,
    Rulebook,
    RulebookSection,
    house_sections,
    length_of_a_match,
    sentences,
)
from rules_engine.words import Words


def rulebook(rules: Rules, words: Words) -> Rulebook:
    _ = words.gettext
    shown = _("It cannot be taken back. Whoever throws two chooses which one stays. No points are involved.")
    judge = _("The judge has the last word, and may suspend a match or award it, giving the reason.")
    awards = _(
        "An award is taken at any moment. On 38 it scores nothing, unless it wins the chica, which is no zapatería."
    )
    awards = "" if rules.is_on("free_tally") else awards
    sections = [
        (_("The match"), _match(rules, words)),
        *_claims(rules, words),
        (_("A card shown is a card played"), [Paragraph(shown)]),
        (_("The count, and the finish"), _count(rules, words)),
        (_("The judge"), [Paragraph(judge)]),
    ]
    return Rulebook(
        _("The numbers are those of the Fiestas de Quito 2006 rulebook. The words are ours."),
        [
            RulebookSection(
                f"{number}. {title}", str(number), paragraphs, _carton_table(words) if number == 10 else None
            )
            for number, (title, paragraphs) in enumerate(sections, 1)
        ]
        + house_sections(rules, words, awards),
    )


def _match(rules: Rules, words: Words) -> list[Paragraph]:
    _ = words.gettext
    hand = _("A hand is two deals of five cards each, then the count. The deal then passes to the other pair.")
    chica = _("A chica goes to the first pair to reach 40. Scores are always even: a tanto is 2 and a perro is 10.")
    cost = {
        "first": _("In the first chica, it loses the whole match."),
        "any": _("In any chica, it loses the whole match."),
        "off": _("Here it loses only that chica."),
    }[rules["zapateria"]]
    return [
        Paragraph(sentences(length_of_a_match(rules, words), hand), "1a"),
        Paragraph(chica, "1b"),
        Paragraph(sentences(_("Losing a chica with fewer than 10 points is a zapatería."), cost), "1c"),
    ]


def _claims(rules: Rules, words: Words) -> list[tuple[str, list[Paragraph]]]:
    """Returns the paragraphs of rules 2 to 8."""
    _ = words.gettext
    misdeal = _("If the dealer deals wrongly, the rival gets %(points)s points and deals a new hand. The scores stay.")
    if CLAIMS["mal-reparto"].worth(rules) is None:
        misdeal = _("If the dealer deals wrongly, the rival wins the chica at once. That is no zapatería.")
    doubt = _("A player who doubts the rival's last capture says “juego y veo” before playing a card.")
    check = _(
        "The judge then checks. If the play was wrong it is annulled with its points, even if it won the "
        "chica, and the caller gets %(points)s. If it was right, the caller loses %(points)s."
    )
    caida = _(
        "Matching the card that the rival has just played is worth %(points)s. A capture takes at least "
        "two cards, so a hand has at most 20."
    )
    late = _("It must be claimed before the rival plays again. A late claim earns nothing and costs nothing.")
    both = _("A caída that also clears the table is worth %(points)s in all.") % _points(rules, "caida-y-limpia")
    limpia = _("Clearing the table in any other way is worth %(points)s.") % _points(rules, "limpia")
    limpia = sentences(limpia, _bar(rules, "limpia_barred_from", _("From %(score)s points on, it scores nothing.")))
    falla = _("If a pair has no cards at the count, the rival may claim %(points)s more straight after it.")
    false_claim = {
        "give": _("Claiming what was not made gives the rival 2."),
        "subtract": _("Claiming what was not made costs the pair 2. A score never falls below 0."),
    }[rules["pedir_mal"]]
    return [
        (_("Misdeal"), [Paragraph(misdeal % _points(rules, "mal-reparto"))]),
        (_("Juego y veo"), [Paragraph(doubt, "3a"), Paragraph(check % _points(rules, "veo"), "3b")]),
        (_("Caída"), [Paragraph(caida % _points(rules, "caida"), "4a"), Paragraph(late, "4b")]),
        (_("Ronda"), _ronda(rules, words)),
        (_("Limpia"), [Paragraph(both, "6a"), Paragraph(limpia, "6b")]),
        (_("Falla"), [Paragraph(falla % _points(rules, "falla"))]),
        (_("False claim"), [Paragraph(false_claim)]),
    ]


def _ronda(rules: Rules, words: Words) -> list[Paragraph]:
    _ = words.gettext
    worth = _("Three cards of a kind are worth %(points)s. Each player can have one in a deal.")
    bar = _bar(rules, "ronda_barred_from", _("From %(score)s points on, rondas score nothing."))
    when = _("It is claimed before the deal's first card is played. The second deal brings a new chance.")
    double = _("Four of a kind, a doble ronda, win the chica at once.")
    if CLAIMS["doble-ronda"].worth(rules):
        double = _("Four of a kind, a doble ronda, are worth %(points)s.") % _points(rules, "doble-ronda")
    return [
        Paragraph(sentences(worth % _points(rules, "ronda"), bar), "5a"),
        Paragraph(when, "5b"),
        Paragraph(double, "5c"),
    ]


def _count(rules: Rules, words: Words) -> list[Paragraph]:
    _ = words.gettext
    on_38 = _("On 38, only a caída wins: everything else is written down and scores nothing.")
    finish = {
        "stop_at_38": _("Below 38, other points stop at 38."),
        "jump": _("Below 38, points count in full, so 34 and a cartón of 6 wins."),
    }[rules["finish"]]
    bar = _bar(rules, "carton_barred_from", _("From %(score)s points on, the count and the falla score nothing."))
    majority = _("If neither pile has 20 cards, the larger is worth %(points)s.")
    level = _("Equal piles give %(points)s to the pair that deals next; at 20 cards each, %(level)s.")
    carton = _(
        "Twenty cards are worth 6 and each further card 1, rounded up to even. The piles add up to 40 at "
        "most, and each holds two cards or more for every capture."
    )
    return [
        Paragraph(sentences(on_38, finish, bar)),
        Paragraph(majority % _points(rules, "majority"), "10f"),
        Paragraph(level % {**_points(rules, "dada"), "level": rules["tie_at_20"]}, "10g"),
        Paragraph(carton, "10h"),
    ]


def _carton_table(words: Words) -> PointTable:
    piles: dict[int, list[str]] = {}
    for cards in range(CARTON_CARDS, DECK + 1):
        piles.setdefault(carton_points(cards), []).append(str(cards))
    rows = [("–".join(cards), points) for points, cards in piles.items()]
    return PointTable((words.gettext("Cards"), words.gettext("Points")), rows, holds_figures=True)


def _points(rules: Rules, claim: str) -> dict[str, int | None]:
    return {"points": CLAIMS[claim].worth(rules)}


def _bar(rules: Rules, option: str, message: str) -> str:
    return message % {"score": rules[option]} if rules.number(option) != ONLY_CAIDA_FROM else ""
