"""How live tables and tournaments are found: lists, codes and reservations."""
