"""Records what the stepper on a student's page needs, to go through a failing case in both directions."""
