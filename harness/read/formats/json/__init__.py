"""Formats that are JSON, or lines of it."""
