"""Exact odds. Only `chain` and `tables` import NumPy, and they are loaded with the first duel."""
