"""The public Model, its Estimate, and the decisions built on one."""
