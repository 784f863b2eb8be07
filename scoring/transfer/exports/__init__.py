"""A whole tournament as versioned JSON, and the checks that it must pass."""
