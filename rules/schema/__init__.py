"""The pack format: every shape that a pack may hold. docs/packs.md explains it for authors."""
