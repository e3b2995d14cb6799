"""Measures pages against a floor page, on the real server. docs/performance.md gives the method."""
