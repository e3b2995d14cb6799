"""The whole site in one file, which any later version restores on either database. docs/hosting.md has the format."""
