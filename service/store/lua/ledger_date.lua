-- Read a ledger's head for a checkpoint, and bring its time up to now. That time never goes back,
-- so a later checkpoint never shows a shorter ledger, even if the clock steps.

local head, now = KEYS[1], ARGV[1]

if tonumber(redis.call('HGET', head, 'time') or 0) < tonumber(now) then
  redis.call('HDEL', head, 'time') -- A full Redis allows a deletion, and then the rest.
  redis.call('HSET', head, 'time', now)
end
return redis.call('HGETALL', head)
