"""Plumbing that belongs to no app: reading the environment, middleware and refusals."""
