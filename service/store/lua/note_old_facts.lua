-- Put facts from before an upgrade in the feed, each once, ahead of all that have been noted since.
-- They are numbered from 1, far below any position that follows the clock.

local facts = KEYS[1]

local position = redis.call('ZCOUNT', facts, '-inf', 1e12)
for i = 1, #ARGV do
  position = position + redis.call('ZADD', facts, 'NX', position + 1, ARGV[i])
end
