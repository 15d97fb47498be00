-- Mark a store as being in this release's format. If it was in an older one, note when that ended
-- and list the backfills that workers must now do.

local format, upgraded_at, backfills = unpack(KEYS)
local wanted, now = ARGV[1], ARGV[2]

local found = redis.call('GET', format)
if found and tonumber(found) >= tonumber(wanted) then return end

-- A full Redis allows a deletion, and then the rest of the script. So it can still be upgraded.
redis.call('DEL', format)
redis.call('SET', format, wanted)
if found then
  redis.call('SET', upgraded_at, now)
  for i = 3, #ARGV do redis.call('ZADD', backfills, 0, ARGV[i]) end
end
