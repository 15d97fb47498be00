#!lua flags=allow-oom
-- Give WAIT something to wait for. From Redis 7.2 it covers a connection only up to its last real
-- write, and a retry that finds its work done makes none. Nothing is left, or reaches the disk.

redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
