"""Compare methods, and race optimizers."""
