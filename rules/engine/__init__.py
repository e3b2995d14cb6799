"""`derive`, in its fixed stages. Each module reads only what earlier stages settled."""
