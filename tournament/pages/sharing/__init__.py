"""Makes a picture and a text to share for each result, and the chronicle."""
