"""States Truc's rules and point tables in our own words, under the numbers and names that refusals cite."""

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
from rules_engine.state import MatchState
from rules_engine.truc.cards import card_order
from rules_engine.truc.hand import Envido, TrucHand
from rules_engine.truc.stakes import call_limit, if_accepted, if_refused
from rules_engine.truc.table import CARDS_RULE, ENVIDO_RULE, PARDAS_RULE, RUNGS, TRUC_RULE, in_buenas, rung_worth
from rules_engine.words import Words

ENVIDOS_LISTED = 3


def rulebook(rules: Rules, words: Words) -> Rulebook:
    _ = words.gettext
    source = _("After a Valencian championship's rulebook, which numbers its first four rules. The words are ours.")
    if rules["ladder"] == "balear" or rules["deck"] == "36":
        balearic = _(
            "The Balearic ladder and deck are read from one public engine (JoFeF08/TFG-truc) and one app's "
            "description, not from a federation's rulebook."
        )
        source = sentences(source, balearic)
    sections = [section(rules, words.under(rules)) for section in (_match, _cards, _envido, _truc, _pardas)]
    awards = _("An award is paid at once, whatever the hand is waiting for, and is not capped.")
    return Rulebook(source, sections + house_sections(rules, words, awards))


def _match(rules: Rules, words: Words) -> RulebookSection:
    _ = words.gettext
    seats = _(
        "Two pairs play, with partners facing each other. The mano sits after the dealer, and the deal moves one "
        "seat on after each hand."
    )
    cama = _(
        "A cama is %(piedras)s piedras. A pair is in malas until it has %(first_buena)s, and in buenas from there."
    )
    agreement = _(
        "Before the first entry, both pairs may agree to change those of the rules below that the "
        "organizer has left open."
    )
    first_buena = next(piedras for piedras in range(rules.target) if in_buenas(rules, piedras))
    cama %= {"piedras": rules.target, "first_buena": first_buena}
    texts = seats, length_of_a_match(rules, words), cama, agreement
    return RulebookSection(_("The match"), "", [Paragraph(text, str(number)) for number, text in enumerate(texts, 1)])


def _cards(rules: Rules, words: Words) -> RulebookSection:
    _ = words.gettext
    text = _("The deck has %(count)s cards. From the highest to the lowest, with equal cards side by side:")
    return RulebookSection(
        _("The cards"), CARDS_RULE, [Paragraph(text % {"count": rules["deck"]})], cards=card_order(rules)
    )


def _envido(rules: Rules, words: Words) -> RulebookSection:
    _ = words.gettext
    if rules["envido_calls"] == "0":
        return RulebookSection(_("Envido"), ENVIDO_RULE, [Paragraph(_("This match is played without envido") + ".")])
    when = _(
        "It is called once a hand, before the first baza ends and before a truc is accepted. A pair that "
        "owes the answer to a truc may call it first."
    )
    who = _("The second player of the pair calls it.") if rules["envido_opener"] == "second" else ""
    count = _(
        "A hand counts its best two cards of one suit plus 20, with the ace as 1; with no two of a suit, "
        "its highest figure. A tie goes to the tied player nearest the mano."
    )
    if rules["deck"] == "36":
        wild = _(
            "The 10, 11 and 12 count 0. But l'amo (the 11 of bastos) counts 8 and sa madona (the 10 of oros) 7, and "
            "each pairs with any card."
        )
        count = sentences(count, wild)
    named = _("An envido or a vuelvo may name its own figure, from 2 to 99, in place of 2.")
    is_unlimited = rules["envido_calls"] == "any"
    must_accept = _("When the leader lacks one piedra, the envido must be accepted") + "."
    closing = sentences(
        _("Each further vuelvo adds 2.") if is_unlimited else _("After the vuelvo only the falta is left."),
        named if rules.is_on("envido_amounts") else "",
        _("An envido pays no more than the leader lacks.") if rules.is_on("envido_cap") else "",
        must_accept if rules.is_on("must_accept") else "",
        _("The envido is paid before the truc, and if it ends the cama the truc does not count."),
    )
    paragraphs = [Paragraph(sentences(when, who)), Paragraph(count)]
    return RulebookSection(_("Envido"), ENVIDO_RULE, paragraphs, _envido_table(rules, words), closing)


def _envido_table(rules: Rules, words: Words) -> PointTable:
    _, state = words.gettext, MatchState(rules, TrucHand())
    envidos = [Envido(calls=calls) for calls in range(1, (call_limit(state) or ENVIDOS_LISTED) + 1)]
    rows = [
        (words.verb("vuelvo" if place else "envido"), if_accepted(state, each).bid, if_refused(state, each).bid)
        for place, each in enumerate(envidos)
    ]
    falta = {
        "cama": _("With both pairs in malas, the cama. Otherwise what the leader lacks"),
        "gap": _("What the leader lacks"),
    }[rules["falta_in_malas"]]
    refused = _("1 if called outright, or else the stake before it")
    return PointTable(_head(words), [*rows, (words.verb("falta"), falta, refused)])


def _truc(rules: Rules, words: Words) -> RulebookSection:
    _ = words.gettext
    text = _(
        "Two bazas win the hand, which is worth 1 if nobody calls. Calls go in this order and the pairs "
        "take turns; a raise accepts the call before it. A pair that throws in gives the rival what the "
        "truc stands at."
    )
    joc_fora = words.answer("joc_fora", rules["joc_fora"])
    rows = [
        (words.verb(verb), rung_worth(rules, rung) or joc_fora, rung_worth(rules, rung - 1))  # accepted, and refused
        for rung, verb in enumerate(RUNGS, 1)
    ]
    return RulebookSection(_("Truc"), TRUC_RULE, [Paragraph(text)], PointTable(_head(words), rows))


def _pardas(rules: Rules, words: Words) -> RulebookSection:
    _ = words.gettext
    text = _(
        "A baza is parda when each pair's best card is equal. After a first parda, the next baza that is "
        "won takes the hand. A later parda gives it to whoever won the first baza."
    )
    three = {
        "redeal": _("After three pardas the truc does not count, the envido stands, and the same player deals again."),
        "mano": _("After three pardas, the mano's pair wins."),
    }[rules["three_pardas"]]
    return RulebookSection(_("Pardas"), PARDAS_RULE, [Paragraph(sentences(text, three))])


def _head(words: Words) -> tuple[str, str, str]:
    return words.gettext("Call"), words.verb("quiero"), words.verb("no-quiero")
