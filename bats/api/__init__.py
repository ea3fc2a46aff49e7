"""The public functions: they run a job, and hand back results that know how to show themselves."""
