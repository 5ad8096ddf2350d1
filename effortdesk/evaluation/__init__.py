"""Accuracy on projects that a model did not learn from."""
