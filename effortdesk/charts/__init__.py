"""Each chart once, for the window and the reports."""
