"""What the puzzle commands print: boards for people, and JSON for scripts."""
