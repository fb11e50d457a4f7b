"""Formats that are neither lines, JSON nor XML."""
