-- Take games out of a portal's results, and keep the highest position that has left Redis.

local results, removed = unpack(KEYS)

-- A full Redis allows a deletion, and then the rest of the script.
local highest = math.max(tonumber(ARGV[1]), tonumber(redis.call('GETDEL', removed) or 0))
for i = 2, #ARGV do
  highest = math.max(highest, tonumber(redis.call('ZSCORE', results, ARGV[i]) or 0))
  redis.call('ZREM', results, ARGV[i])
end
if highest > 0 then redis.call('SET', removed, string.format('%.0f', highest)) end
