"""The estimation methods, and the contract that they share."""
