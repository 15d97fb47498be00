-- The time on Redis's clock, how far Rami's is ahead of it, and whether the caller must wait.
-- Rami's clock never steps back, and follows a leap forward only once the leap has lasted.
--
-- When Redis's clock steps, Rami's goes on from where it was, and the difference is the lead.
-- A positive lead is paid back by running 1% slow, or at once out of any time in which no process
-- ran. A negative one is dropped at the end of a probation.

local clock, host_time = KEYS[1], tonumber(ARGV[1])
-- Rami's time as the caller has counted it since its last call. A new process has none.
local counted = tonumber(ARGV[2])
local JITTER, LONGEST_PAUSE = 500, 15000
local LONGEST_ABSENCE, PROBATION, BLIND_PROBATION = 4 * 86400000, 300000, 15000

local stored = redis.call('HMGET', clock, 'seen', 'lead', 'doubted_until', 'blind')
local seen, lead = tonumber(stored[1]), tonumber(stored[2]) or 0
local doubted_until, blind = tonumber(stored[3]) or 0, stored[4] == '1'
local time = redis.pcall('TIME')
if not time[1] then return {host_time, math.floor(math.max(0, lead)), 0} end -- An ACL forbids TIME.

local now = time[1] * 1000 + math.floor(time[2] / 1000)
local elapsed = seen and now - seen or 0
local reached = math.max(seen and seen + lead or 0, counted or 0)

local has_stepped = elapsed <= -JITTER
if counted then
  has_stepped = has_stepped or blind or now + lead - reached > LONGEST_PAUSE
else
  has_stepped = has_stepped or elapsed > LONGEST_ABSENCE
end

if has_stepped then
  -- A new process cannot tell a leap from a summer holiday, and either guess would misdate games.
  -- So it waits, briefly. One that was counting knows the time, and carries on.
  lead, blind = reached - now, not counted
  doubted_until = now + (blind and BLIND_PROBATION or PROBATION)
elseif seen and elapsed < JITTER then
  return {now, math.floor(lead), blind and 1 or 0}
elseif lead > 0 then
  lead = math.max(0, lead - elapsed / 100 - math.max(0, elapsed - LONGEST_PAUSE))
end
if lead > -LONGEST_PAUSE or now >= doubted_until then lead, blind = math.max(0, lead), false end

-- A full Redis allows a deletion, and then the rest. One that refuses all writes must still tell
-- the time, and can come to no harm.
local function whole(number) return string.format('%.0f', number) end
redis.pcall('HDEL', clock, 'blind')
local written = redis.pcall('HSET', clock, 'seen', whole(now), 'lead', whole(lead),
  'doubted_until', whole(doubted_until), 'blind', blind and '1' or '0')
if blind and type(written) ~= 'number' then return {now, 0, 0} end
return {now, math.floor(lead), blind and 1 or 0}
