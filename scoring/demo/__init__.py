"""Makes example championships."""
