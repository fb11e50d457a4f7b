"""Formats that are XML or HTML."""
