"""Series: what outlasts one tournament."""
