"""The marking desk's face: HTTP in, and pages out."""
