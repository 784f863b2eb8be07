"""Pages for A4. Score sheets and actas are in `scoring.actas`."""
