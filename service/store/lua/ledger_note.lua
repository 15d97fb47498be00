-- Queue a game's end or its deletion for the ledger, unless it is known to be there already.

local queue, index = unpack(KEYS)
local subject, note, now = unpack(ARGV)

if redis.call('HEXISTS', index, subject) == 1 then return end

-- A full Redis allows a deletion, and then the rest of the script. So it can still be drained.
redis.call('ZREM', queue, '')
redis.call('ZADD', queue, 'NX', now, note)
