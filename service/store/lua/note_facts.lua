-- Put facts at the end of the feed, each once. Returns the last position that has been given out.
-- Positions count microseconds and only grow, so they go on growing after a restore.

local facts, last = unpack(KEYS)
local now = tonumber(ARGV[1])

local position = tonumber(redis.call('GET', last) or 0)
for i = 2, #ARGV do
  if not redis.call('ZSCORE', facts, ARGV[i]) then
    position = math.max(position + 1, now)
    redis.call('ZADD', facts, string.format('%.0f', position), ARGV[i])
  end
end
position = math.max(position, now)
redis.call('SET', last, string.format('%.0f', position))
return position
