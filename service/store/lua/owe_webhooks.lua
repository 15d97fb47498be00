-- Note that a portal is owed a game's webhooks up to a version, unless it has had them.

local pending, owed, delivered = unpack(KEYS)
local game_id, version, now = unpack(ARGV)

if tonumber(redis.call('HGET', delivered, game_id) or 0) < tonumber(version) then
  redis.call('ZADD', owed, 'GT', version, game_id)
  redis.call('ZADD', pending, 'NX', now, game_id) -- NX keeps a lease or a pause in force.
end
