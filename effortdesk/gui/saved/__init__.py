"""Saved estimates."""
