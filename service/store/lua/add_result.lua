-- Put a game at the end of a portal's results, once. Positions only grow, so a cursor misses none.
-- They follow the clock where they can, so that they keep growing after a restore.

local results, game_id, earliest = KEYS[1], ARGV[1], tonumber(ARGV[2])

local last = redis.call('ZRANGE', results, -1, -1, 'WITHSCORES')[2]
local position = math.max(earliest, tonumber(last or 0) + 1)
redis.call('ZADD', results, 'NX', string.format('%.0f', position), game_id)
