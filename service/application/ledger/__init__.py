"""Each portal's signed, hash-chained record of its ended and deleted games."""
