"""Choosing, previewing and saving a report."""
