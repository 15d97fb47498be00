-- Set fields of a hash that exists, so that a late change cannot bring back an erased player.

if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
