"""Everything that a person can do to a sheet or in a fight, as typed data. Pages and the API only fill one in."""
