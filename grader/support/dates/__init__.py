"""What `moments.py` knows of how dates are written. Only it imports these."""
