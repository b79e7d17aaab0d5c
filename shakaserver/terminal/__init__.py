"""What `generate` and `solve` print: boards for people, and JSON for scripts."""
