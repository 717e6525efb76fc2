"""C's declarations become layouts, whose values can be read from a run, and made up within their ranges."""
