"""Organizers, their tokens and invitations, and who may open what."""
