"""The house-rule editor: a GM's forms over `rules.editing`."""
