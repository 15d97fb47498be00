-- The time on Redis's clock, and how far Rami's is ahead of it. Rami's never steps back.
--
-- When Redis's clock steps back, the step is added to the lead. The lead is then paid back by
-- running 1% slow, or at once out of any time in which no process ran.

local clock, host_time = KEYS[1], tonumber(ARGV[1])
local JITTER, LONGEST_PAUSE = 500, 15000

local stored = redis.call('HMGET', clock, 'seen', 'lead')
local lead = tonumber(stored[2]) or 0
local time = redis.pcall('TIME')
if not time[1] then return {host_time, math.floor(lead)} end -- An ACL forbids TIME.

local now = time[1] * 1000 + math.floor(time[2] / 1000)
local elapsed = now - (tonumber(stored[1]) or 0)
if math.abs(elapsed) >= JITTER then
  if elapsed < 0 then
    lead = lead - elapsed
  else
    lead = math.max(0, lead - elapsed / 100 - math.max(0, elapsed - LONGEST_PAUSE))
  end
  -- A Redis that refuses writes must still tell the time.
  redis.pcall('HSET', clock, 'seen', string.format('%.0f', now), 'lead', string.format('%.0f', lead))
end
return {now, math.floor(lead)}
