"""Where the stages' tasks run: threads under a memory ceiling, or a Dask cluster."""
