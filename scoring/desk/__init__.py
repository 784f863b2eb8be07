"""The organizer's pages on the night."""
