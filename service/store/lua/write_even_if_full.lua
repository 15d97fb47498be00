-- Run one command that a full Redis would refuse. It is for small writes that lead to freeing memory.
-- A full Redis allows a deletion, and then the rest of the script.

local key, unused = unpack(KEYS)

redis.call('DEL', unused)
return redis.call(ARGV[1], key, unpack(ARGV, 2))
