-- Take the games that ended by a time, and put them back as if they had ended a little later.
-- So they fall due again unless they leave Redis first, and no other worker takes them meanwhile.

local ended = KEYS[1]
local ended_by, later, limit = unpack(ARGV)

local claimed = redis.call('ZRANGEBYSCORE', ended, '-inf', ended_by, 'LIMIT', 0, limit)
for _, game_id in ipairs(claimed) do
  redis.call('ZREM', ended, game_id) -- A full Redis allows this, and then the rest of the script.
  redis.call('ZADD', ended, later, game_id)
end
return claimed
