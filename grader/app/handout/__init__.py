"""What goes out to students and to Gradescope."""
