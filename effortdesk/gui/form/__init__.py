"""The sidebar: the new project and the method."""
