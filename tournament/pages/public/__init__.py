"""Shows what anybody can follow, the hall's screen included."""
