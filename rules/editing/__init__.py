"""Editing a table's own pack. Each edit takes a draft and gives another; nothing here is stored."""
