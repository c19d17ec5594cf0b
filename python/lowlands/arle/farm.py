"""Pickles of release 1.0.0 name these classes here."""

from lowlands.arle.parts import Farm, Moor, Vehicle

__all__ = ["Farm", "Moor", "Vehicle"]
