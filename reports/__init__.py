"""Internal: results turned into sentences, a terminal summary, HTML, charts, CSV and JSON."""
