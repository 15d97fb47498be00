-- Make a ledger go on from the archive's last entry, unless its head has changed meanwhile.

local head, entries, index = unpack(KEYS)
local old_hash, was_archived, size, hash, time = unpack(ARGV)

local found = redis.call('HMGET', head, 'hash', 'archived', 'time')
if (found[1] or '') ~= old_hash or (found[2] or '0') ~= was_archived then return end
if tonumber(found[3] or 0) > tonumber(time) then time = found[3] end

redis.call('DEL', entries, index)
redis.call('HSET', head, 'size', size, 'archived', size, 'hash', hash, 'time', time)
