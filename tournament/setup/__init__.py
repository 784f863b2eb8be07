"""Making a tournament, its settings, its copy and its audit trail."""
