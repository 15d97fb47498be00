-- Set fields of a portal, unless it has changed since it was read. Returns 1 if they were set.

local revision = tonumber(ARGV[1])
if tonumber(redis.call('HGET', KEYS[1], 'revision') or 0) ~= revision then return 0 end
redis.call('HSET', KEYS[1], 'revision', revision + 1, unpack(ARGV, 2))
return 1
