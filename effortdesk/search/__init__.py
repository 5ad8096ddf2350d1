"""Optimizers and their one driver. Nothing here knows of effort."""
