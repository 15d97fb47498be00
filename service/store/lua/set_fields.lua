-- HSET. It is a script because only a script can be allowed to write to a Redis that is full.

redis.call('HSET', KEYS[1], unpack(ARGV))
