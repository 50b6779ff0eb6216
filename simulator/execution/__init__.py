"""Sharing batches out among this process, worker processes or a Dask cluster."""
