"""Sums of money, which are kept in cents."""

from decimal import Decimal

from django.utils.formats import number_format


def in_units(cents: int) -> Decimal:
    """Returns cents as whole units, with decimals only if there are any."""
    return Decimal(cents).scaleb(-2) if cents % 100 else Decimal(cents // 100)


def money(cents: int, currency: str = "") -> str:
    amount = number_format(in_units(cents))
    return f"${amount}" if currency == "$" else f"{amount}\N{NO-BREAK SPACE}{currency}".strip()
