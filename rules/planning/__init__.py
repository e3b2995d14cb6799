"""A character's plan: what it means to buy next, in order. Planning spends nothing."""
