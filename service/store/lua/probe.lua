-- Find out what a move would meet. The write fails for whatever would make an append fail: no
-- memory, no disk, too few replicas, or a user who may only read.
-- Returns what this user may not do, of: `moves`, `channels`.

local a_log = ARGV[1]
redis.call('SET', KEYS[1], '', 'PX', 1000)

local forbidden = {}
local function check(what, ...)
  -- fakeredis has no ACLs. The call raises for a command that a hosted Redis has taken away.
  if not redis.acl_check_cmd then return end
  local is_known, is_allowed = pcall(redis.acl_check_cmd, ...)
  if not (is_known and is_allowed) then forbidden[#forbidden + 1] = what end
end

check('moves', 'XADD', a_log, '*', 'hash', '')
check('moves', 'XRANGE', a_log, '-', '+')
for i = 2, #ARGV do
  check('channels', 'PUBLISH', ARGV[i], '')
  check('channels', 'SUBSCRIBE', ARGV[i])
end
return forbidden
