"""The marking desk, apart from its face: what there is to mark, and all that a marker can do."""
