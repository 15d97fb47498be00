-- ZADD NX. It is a script because only a script can be allowed to write to a Redis that is full.

redis.call('ZADD', KEYS[1], 'NX', unpack(ARGV))
