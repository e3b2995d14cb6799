"""Figures to and from text and files. It imports only `rules`, so it needs no server and no database."""
