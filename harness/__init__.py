"""Scores object detection and OCR dumps as the official scripts do."""
