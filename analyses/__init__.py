"""Internal: experiments, and the statistics that turn their sums into results."""
