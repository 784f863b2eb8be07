"""Implements Cuarenta after the Fiestas de Quito 2006 rulebook, whose rule numbers the refusals cite."""
