"""Speed and quality figures beside their targets. Run one as `python -m benchmarks.NAME`."""
