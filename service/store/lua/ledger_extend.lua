-- Move notes from the queue to the end of the ledger, as entries that the caller has hashed.
-- Returns 1, or 0 with nothing written if the head is no longer the one that they follow.

local head, entries, index, queue = unpack(KEYS)
local old_hash, old_time, size, hash, time, note_count = unpack(ARGV, 1, 6)
local FIRST_NOTE = 7 -- then a sequence, a subject and a payload for each entry
local first_entry = FIRST_NOTE + tonumber(note_count)

local found = redis.call('HMGET', head, 'hash', 'time')
if (found[1] or '') ~= old_hash or (found[2] or '0') ~= old_time then return 0 end

-- The deletion comes first, so that a full Redis lets the rest through.
redis.call('ZREM', queue, unpack(ARGV, FIRST_NOTE, first_entry - 1))
for i = first_entry, #ARGV, 3 do
  redis.call('XADD', entries, ARGV[i] .. '-0', 'entry', ARGV[i + 2])
  redis.call('HSET', index, ARGV[i + 1], ARGV[i])
end
if first_entry <= #ARGV then redis.call('HSET', head, 'size', size, 'hash', hash, 'time', time) end
return 1
