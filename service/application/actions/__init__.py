"""Who banned, erased, deleted or looked at a hand: what a school must be able to answer."""
