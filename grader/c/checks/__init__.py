"""What decides a case: a run, a call of a declared function, one test of a driver, or the reference."""
