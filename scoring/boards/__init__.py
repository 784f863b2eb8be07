"""What the tablet shows for a state. Whether a button is live is always the engine's answer."""
