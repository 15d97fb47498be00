-- Replace a game's reminder with one for a later turn, or with none once the game has ended.
-- `turns` remembers the latest turn noted, so a reminder that was sent is not noted again.

local waiting, tries, turns = unpack(KEYS)
local game_id, version, opened_at, keep_seconds = unpack(ARGV)
local has_ended = version == ''

local noted = redis.call('HGET', turns, game_id)
if noted then
  if not has_ended and tonumber(noted) >= tonumber(version) then return end
  redis.call('ZREM', waiting, game_id .. ':' .. noted)
  redis.call('HDEL', tries, game_id .. ':' .. noted)
  redis.call('HDEL', turns, game_id)
end
if has_ended then return end

redis.call('ZADD', waiting, opened_at, game_id .. ':' .. version)
redis.call('HSET', turns, game_id, version)
for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, keep_seconds) end
