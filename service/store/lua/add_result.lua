-- Put a game at the end of a portal's results, once. Positions only grow, so a cursor misses none.
-- They follow the clock where they can, so that they keep growing after a restore.

local results, removed = unpack(KEYS)
local game_id, earliest = ARGV[1], tonumber(ARGV[2])

if redis.call('ZSCORE', results, game_id) then return end

local last = tonumber(redis.call('ZRANGE', results, -1, -1, 'WITHSCORES')[2] or 0)
local position = math.max(earliest, last + 1, tonumber(redis.call('GET', removed) or 0) + 1)
redis.call('ZADD', results, string.format('%.0f', position), game_id)
