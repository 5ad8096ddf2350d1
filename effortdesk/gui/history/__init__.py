"""The history editor."""
