"""Ratings of a portal's players, from the games that they play against each other."""
