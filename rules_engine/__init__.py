"""The scoring rules of Cuarenta and Truc. Standard library only; it knows sides A and B, never entrants."""
