"""Holds the pages that read both apps: public, series, printing, sharing and publishing."""
