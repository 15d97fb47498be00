-- Add entries to a stream, for a restore. The client takes longer to send a command than Redis to
-- run it, so one call for many entries is several times as fast as an XADD for each.
-- For each entry, ARGV has how many values follow, then its id, then its fields' names and values.

local at = 1
while at <= #ARGV do
  local last = at + tonumber(ARGV[at])
  redis.call('XADD', KEYS[1], unpack(ARGV, at + 1, last))
  at = last + 1
end
