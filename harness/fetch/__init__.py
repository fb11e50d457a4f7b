"""The catalogue of public data, and checked downloads of it."""
