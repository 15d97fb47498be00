-- Note that a game is leaving Redis, as 'archived' or 'deleted'. A deleted game stays deleted.

local gone, fate, lifetime = KEYS[1], ARGV[1], ARGV[2]

-- A full Redis allows a deletion, and then the rest of the script.
if redis.call('GETDEL', gone) == 'deleted' then fate = 'deleted' end
redis.call('SET', gone, fate)
if lifetime ~= '' then redis.call('PEXPIRE', gone, lifetime) end
