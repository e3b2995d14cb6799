"""Fights: one blow, which the tracker and the odds share, and the steps of a whole fight."""
