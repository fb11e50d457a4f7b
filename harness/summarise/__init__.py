"""Sums over ledgers: figures, curves and the result that users get."""
