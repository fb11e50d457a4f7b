"""Protocols as data: each family's rules, and the presets that are values of them."""
