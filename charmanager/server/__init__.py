"""The ASGI application that `charmanager serve` runs: Django on a few threads, with all waiting done off them."""
