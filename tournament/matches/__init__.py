"""A match as lists and brackets show it."""
