"""Past projects: their columns, their values and the checks on them."""
