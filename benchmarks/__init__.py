"""Speed and statistics studies. Run them from the top of the checkout, as `python -m benchmarks.speed`."""
