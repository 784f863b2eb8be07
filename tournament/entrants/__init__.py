"""Pairs: entering, changing and withdrawing them."""
