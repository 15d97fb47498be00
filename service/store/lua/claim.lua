-- Lease the work that is due. Unless it is settled first, it falls due again when the lease ends,
-- and each lease is twice as long as the last.
-- Returns the members leased, and the time of the next work.

local schedule, tries = unpack(KEYS)
local now, limit, first_lease, longest_lease = unpack(ARGV)

local claimed = {}
for _, member in ipairs(redis.call('ZRANGEBYSCORE', schedule, '-inf', now, 'LIMIT', 0, limit)) do
  local try = redis.call('HINCRBY', tries, member, 1)
  local lease = math.min(first_lease * 2 ^ math.min(try - 1, 16), tonumber(longest_lease))
  redis.call('ZADD', schedule, string.format('%.0f', now + lease), member)
  claimed[#claimed + 1] = member
end

local first = redis.call('ZRANGE', schedule, 0, 0, 'WITHSCORES')
return {claimed, first[2] or false}
