-- Note that an API process is serving. If none was a moment ago, an outage has just ended.
-- Returns when the latest outage ended, and its length.

local beats, outage = unpack(KEYS)
local process_id, now, patience = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local was_serving = false
local stored = redis.call('HGETALL', beats)
for i = 1, #stored, 2 do
  if math.abs(now - stored[i + 1]) <= patience then
    was_serving = true
  else
    redis.call('HDEL', beats, stored[i])
  end
end

if not was_serving then
  local last = redis.call('HMGET', outage, 'last_beat', 'ended_at', 'length')
  -- A short outage must not take back the time that a long one has just given.
  local still_owed = (tonumber(last[2]) or 0) + (tonumber(last[3]) or 0) - now
  local length = math.max(0, now - (tonumber(last[1]) or now), still_owed)
  redis.call('HSET', outage, 'ended_at', ARGV[2], 'length', string.format('%.0f', length))
end
redis.call('HSET', beats, process_id, ARGV[2])
redis.call('HSET', outage, 'last_beat', ARGV[2])
return redis.call('HMGET', outage, 'ended_at', 'length')
