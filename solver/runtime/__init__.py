"""Running the work: compiled kernels and their cache, local cores, and Dask."""
