"""Implements Truc after a Valencian championship's rulebook. Refusals cite its rules 1 to 4 and its named sections."""
