"""Compiles and links a student's code: by itself, by its Makefile, or with a driver. All in the sandbox."""
