"""Holds the scoring rules of Cuarenta and Truc.

It uses the standard library only, and knows sides A and B, never entrants.
"""
