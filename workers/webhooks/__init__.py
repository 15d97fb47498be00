"""Telling portals about their games, by Standard Webhooks."""
