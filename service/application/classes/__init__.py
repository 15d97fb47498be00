"""Classes: a group with teachers, a picture for each pupil, and tablets that they share."""
