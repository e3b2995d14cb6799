"""The public rules reference. Everything that it shows comes from the packs."""
