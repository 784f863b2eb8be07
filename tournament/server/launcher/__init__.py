"""Holds what a double click runs: it starts the site, opens the browser, and stays as a small window."""
