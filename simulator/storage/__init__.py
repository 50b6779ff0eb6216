"""The run folder, and a frozen description of each of its formats."""
