"""Protocols as data: what a family must supply, the presets by name, their variants and signatures."""
