"""Event sourcing, knowing nothing of Redis and nothing of cards.

Read it in this order: `chain`, `aggregate`, `event_store`, `reader`, `repository`,
`subscriber`. The read side is in `service/projections`.
"""
