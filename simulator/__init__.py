"""Internal: the game interface, the rule-writing kit, loading, the kernel, the runner and the run folder."""
