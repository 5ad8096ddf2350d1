"""Tracker and timesheet exports, rolled up to projects."""
