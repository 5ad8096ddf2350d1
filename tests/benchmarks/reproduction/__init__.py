"""Reruns each paper's experiment under its own protocol. docs/reproduction.md holds the results."""
