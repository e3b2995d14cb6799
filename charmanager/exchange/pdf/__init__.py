"""PDFs. Python words what is on the page, and the Typst files in `templates/` lay it out."""
