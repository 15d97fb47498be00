-- Let go of a ledger's oldest entries, which the archive now holds.

local head, entries, index = unpack(KEYS)
local was_archived, archived = ARGV[1], ARGV[2]
local FIRST_ENTRY = 3 -- then a sequence and a subject for each entry

if (redis.call('HGET', head, 'archived') or '0') ~= was_archived then return end

redis.call('HDEL', head, 'archived') -- A full Redis allows a deletion, and then the rest.
redis.call('HSET', head, 'archived', archived)
for i = FIRST_ENTRY, #ARGV, 2 do
  redis.call('XDEL', entries, ARGV[i] .. '-0')
  redis.call('HDEL', index, ARGV[i + 1])
end
