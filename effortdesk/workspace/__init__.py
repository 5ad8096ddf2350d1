"""The saved document and its edits."""
