"""Stat blocks: figures as people write them."""
