"""Who is in which group, and the crediting of one hand-in to each of its members."""
