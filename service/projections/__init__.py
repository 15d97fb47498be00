"""The read side: from the feed of facts to SQL tables that answer questions about ended games.

Read it in this order: `projection`, `runner`, `feed`, `read_side`. The projections themselves are
with their features, and are listed in `application/features.py`.
"""
