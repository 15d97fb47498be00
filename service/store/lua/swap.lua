-- Replace a string, unless it has changed or gone since it was read. Returns 1 if it was replaced.

local old, new = unpack(ARGV)
if redis.call('GET', KEYS[1]) ~= old then return 0 end
redis.call('SET', KEYS[1], new)
return 1
