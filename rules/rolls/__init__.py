"""Rolls. Resolving one is pure and takes the dice as arguments, so thrown dice, typed dice and exact odds share it."""
