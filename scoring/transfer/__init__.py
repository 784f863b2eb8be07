"""Exports, imports, verifies and deletes a whole tournament."""
