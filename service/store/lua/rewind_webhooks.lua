-- Send a game's webhooks again, at once, starting with the one at a version.

local pending, owed, delivered, tries = unpack(KEYS)
local game_id, version, now = ARGV[1], tonumber(ARGV[2]), ARGV[3]

local reached = tonumber(redis.call('HGET', delivered, game_id) or 0)
redis.call('ZADD', owed, 'GT', math.max(reached, version), game_id)
redis.call('HSET', delivered, game_id, string.format('%d', math.min(reached, version - 1)))
redis.call('HDEL', tries, game_id)
redis.call('ZADD', pending, now, game_id)
