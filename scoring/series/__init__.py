"""What a series needs of the logs: a player's feats, and exporting it whole."""
