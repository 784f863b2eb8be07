"""Makes a tournament, changes its settings, copies it and shows its audit trail."""
