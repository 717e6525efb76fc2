"""What runs a job: the seam, the builtin engine, and the choice among them. Real MARS is in mars/."""
