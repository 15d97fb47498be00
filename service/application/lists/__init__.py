"""The lists behind `GET /v1/games`. Live games are listed in Redis, and ended ones in SQL."""
