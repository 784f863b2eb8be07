"""What the logs tell the public."""
