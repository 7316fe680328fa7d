"""Regions in files, written and read back whole."""
