-- Add a token's digest, unless its player is erased or being erased. Returns 1 if it was added.

local player, tokens = unpack(KEYS)
local digest, expires_at, now, most = unpack(ARGV)
if redis.call('EXISTS', player) == 0 or redis.call('HEXISTS', player, 'leaving') == 1 then
  return 0
end
-- First, since a Redis that is full refuses only a script's first write, and never a removal.
redis.call('ZADD', tokens, '+inf', digest)
redis.call('ZREMRANGEBYSCORE', tokens, '-inf', now)
redis.call('ZREMRANGEBYRANK', tokens, 0, -most - 1)
redis.call('ZADD', tokens, expires_at, digest)
return 1
