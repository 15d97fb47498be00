-- Note the id of the store's archive, unless it has one. Returns the id that it has.

local archive, id = KEYS[1], ARGV[1]

local found = redis.call('GET', archive)
if found then return found end

-- A full Redis allows a deletion, and then the rest of the script. So it can still be drained.
redis.call('DEL', archive)
redis.call('SET', archive, id)
return id
