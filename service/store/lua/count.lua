-- Add to a counter that expires. Returns the count after adding.

local amount, lifetime = unpack(ARGV)
local count = redis.call('INCRBY', KEYS[1], amount)
redis.call('PEXPIRE', KEYS[1], lifetime)
return count
