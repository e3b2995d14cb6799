"""What the pages and API routes of several apps share."""
