"""Undo: working out what would hold had an event never happened."""
