"""The small, named changes to a figure. Each is pure, is a delta, and says in plain words what it did."""
