"""Geometry for a whole data set at once: candidate pairs, shared areas and point tests."""
