-- Move a game's webhook progress from one version to another, unless it has moved meanwhile.

local pending, owed, delivered, tries = unpack(KEYS)
local game_id, from, to, now = unpack(ARGV)

if (redis.call('HGET', delivered, game_id) or '0') ~= from then return end
redis.call('HSET', delivered, game_id, to)
redis.call('HDEL', tries, game_id)
if tonumber(redis.call('ZSCORE', owed, game_id) or 0) > tonumber(to) then
  redis.call('ZADD', pending, now, game_id)
else
  redis.call('ZREM', pending, game_id)
  redis.call('ZREM', owed, game_id)
end
