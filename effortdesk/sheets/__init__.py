"""Workbooks and text files to a History, and back."""
