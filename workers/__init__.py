"""Background work: bot turns, turn clocks, the outbox and webhooks. See docs/workers.md."""
