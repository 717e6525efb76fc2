"""Basic instructions become Python functions, which run a job."""
