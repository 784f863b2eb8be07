"""What anybody can follow, the hall's screen included."""
