"""Results that travel: a picture and a text for each, and the chronicle."""
