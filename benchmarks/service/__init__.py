"""What the benchmarks of the running service share: its processes, its baseline and its clients."""
