"""A course's policy turns what the cases found into grades. Nothing here runs a student's code."""
