"""Holds what every feature is built from: errors, the lock, the cache, forms that count once, and shared wording."""
