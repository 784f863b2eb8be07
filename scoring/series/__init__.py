"""What a series needs of the logs: a player's feats, erasing a name, and exporting it whole."""
