-- Append a command's events to a log, with all that must change alongside.
-- Returns 1, or 0 with nothing written if the log has moved on or the idempotency key is used up.
--
-- Lua has no rollback, so every check comes first. A full Redis refuses only a script's first
-- write, so that write is the XADD: the append is whole or absent.

local log, due, due_tries, outbox, gone, idempotency_key = unpack(KEYS)
local id, head_version, head_hash, due_at, outbox_at, key_use, notice, wake = unpack(ARGV, 1, 8)
local FIRST_ENTRY = 9 -- then a hash and a payload for each event
local KEY_USE_SECONDS = 86400

if idempotency_key and redis.call('EXISTS', idempotency_key) == 1 then return 0 end

-- The hash, not the version: after a failover a log can differ at the same version.
local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if (head and head[2][2] or '') ~= head_hash then return 0 end
-- A log that has been archived or deleted is missing too, but it is not new.
if not head and redis.call('EXISTS', gone) == 1 then return 0 end

local version = tonumber(head_version)
for i = FIRST_ENTRY, #ARGV, 2 do
  version = version + 1
  redis.call('XADD', log, string.format('%d-0', version), 'hash', ARGV[i], 'event', ARGV[i + 1])
end
if idempotency_key then redis.call('SET', idempotency_key, key_use, 'EX', KEY_USE_SECONDS) end

local before, after = id .. ':' .. head_version, string.format('%s:%d', id, version)
if due_at ~= '' then redis.call('ZADD', due, due_at, after) end
if after ~= before then
  redis.call('ZREM', due, before)
  redis.call('HDEL', due_tries, before)
end
if outbox_at ~= '' then redis.call('ZADD', outbox, outbox_at, after) end

if notice ~= '' then redis.pcall('PUBLISH', 'rami:notices', notice) end
if wake ~= '' then redis.pcall('PUBLISH', 'rami:wake', wake) end
return 1
