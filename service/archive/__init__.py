"""Everything that is kept in SQL: ended games, once they have left Redis."""
