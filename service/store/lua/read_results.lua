-- A page of a portal's results and, as of the same moment, the highest position that has left Redis.

local results, removed = unpack(KEYS)
local after, limit = unpack(ARGV)

return {
  redis.call('ZRANGEBYSCORE', results, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, limit),
  redis.call('GET', removed) or '0',
}
