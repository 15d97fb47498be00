"""Background work: bot turns, turn clocks, index upkeep and webhooks."""
