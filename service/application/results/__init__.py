"""A portal's ended games, in an order that a cursor can follow."""
