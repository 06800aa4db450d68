"""Speed and accuracy beside the peers. `python -m benchmarks` runs the timings."""
