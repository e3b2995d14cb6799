"""The time between adventures. The dice are arguments, and nothing here is stored."""
