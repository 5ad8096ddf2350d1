"""Error scores, splits and distributions, on plain arrays."""
