"""Source lines become basic instructions and data. Whatever MARS refuses is refused here too."""
