"""The Estimate view."""
