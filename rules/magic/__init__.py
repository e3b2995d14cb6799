"""Magic items: the library, designing one, handing one on, and what a secret one really is."""
