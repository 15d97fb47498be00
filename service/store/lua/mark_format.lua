-- Mark a store as being in this release's format. If it was in an older one, list the steps that
-- workers must now take.

local format, upgraded_at, steps = unpack(KEYS)
local wanted, now = ARGV[1], ARGV[2]

local found = redis.call('GET', format)
if found and tonumber(found) >= tonumber(wanted) then return end

-- A full Redis allows a deletion, and then the rest of the script. So it can still be upgraded.
redis.call('DEL', format, steps)
redis.call('SET', format, wanted)
if found == '1' then redis.call('SET', upgraded_at, now) end
if found then
  for i = 3, #ARGV do redis.call('ZADD', steps, i, ARGV[i]) end
end
