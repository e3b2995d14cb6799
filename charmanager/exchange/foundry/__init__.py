"""Actors of Foundry VTT's unofficial system `fantasy-trip`, version 1.2.0."""
