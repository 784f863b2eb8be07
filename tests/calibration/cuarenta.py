"""Deals a hand of Cuarenta and plays it card by card, with no knowledge of the chances' model."""

from itertools import combinations

from rules_engine.sides import Side

DECK = [rank for rank in range(1, 11) for _ in range(4)]  # 8 to 10 are the jack, queen and king
HIGHEST_SUM = 7
MISDEALS = 0.005
RONDAS = {3: "ronda", 4: "doble-ronda"}
CAPTURES = {(True, False): "caida", (False, True): "limpia", (True, True): "caida-y-limpia"}


def hand(state, care, chance):
    """Yields a hand's entries. `care` is how often each side thinks, rather than throw any card."""
    dealer = state.hand.dealer
    if chance.random() < MISDEALS:
        yield f"mal-reparto {dealer}"
    deck, table, piles = chance.sample(DECK, len(DECK)), set(), dict.fromkeys(Side, 0)
    for deal in range(2):
        if deal:
            yield "reparto"
        players = [(side, [deck.pop() for _ in range(5)]) for side in (dealer.rival, dealer) * 2]
        for side, cards in players:
            if ronda := RONDAS.get(max(map(cards.count, cards))):
                yield f"{ronda} {side}"
        thrown = None
        for side, cards in players * 5:
            card = _best(cards, table, thrown) if chance.random() < care[side] else chance.choice(cards)
            cards.remove(card)
            if taken := _taken(card, table):
                table -= taken
                piles[side] += len(taken) + 1
                if capture := CAPTURES.get((card == thrown, not table)):
                    yield f"{capture} {side}"
            else:
                table.add(card)
            thrown = None if taken else card
    yield f"carton {piles[Side.A]} {piles[Side.B]}"


def _taken(card, table):
    """Returns the cards that `card` captures: its like, or two that add up to it, and then the run above it."""
    if card in table:
        taken = {card}
    else:
        sums = (set(two) for two in combinations(sorted(table), 2) if sum(two) == card <= HIGHEST_SUM)
        taken = next(sums, set())
    while taken and (card := card + 1) in table:
        taken.add(card)
    return taken


def _best(cards, table, thrown):
    """Returns the card that scores, or else captures most, or else that the next player is least likely to hold."""

    def merit(card):
        taken = _taken(card, table)
        return card == thrown or 0 < len(taken) == len(table), len(taken), cards.count(card)

    return max(cards, key=merit)
