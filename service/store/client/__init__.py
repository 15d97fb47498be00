"""Talking to Redis: pools, batching, Sentinel and Cluster. Nothing here knows what is stored."""
