-- Set fields of a hash that exists, so that a late change cannot bring back an erased player.
-- Returns what the first of them held before.

local before = redis.call('HGET', KEYS[1], ARGV[1])
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
return before
