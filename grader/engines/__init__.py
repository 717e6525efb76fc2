"""Jobs become dumps."""
