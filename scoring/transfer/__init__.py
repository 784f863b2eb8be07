"""A whole tournament: exported, imported, verified and deleted."""
