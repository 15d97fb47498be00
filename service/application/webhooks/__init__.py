"""Noting what a portal must be told. `workers/webhooks/` tells it."""
