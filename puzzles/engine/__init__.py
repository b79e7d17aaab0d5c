"""What all genres share, in plain Python: boards, search, grading, hints and generation."""
