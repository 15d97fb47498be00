-- Change what one game adds to a player's statistics. `counted` has each game's tally, so nothing
-- is added or taken away twice. A tally reads `<level> <against> <wins> <rounds> <rounds won>`.

local player, totals, counted = unpack(KEYS)
local action, game_id, tally = unpack(ARGV)
local MOVING = 'moving ' .. game_id

local function add(text, sign)
  local row, wins, rounds, rounds_won = string.match(text, '^(%d+ %l+) (%d+) (%d+) (%d+)$')
  if not row then return end
  for name, amount in pairs({games = 1, wins = wins, rounds = rounds, rounds_won = rounds_won}) do
    local field, change = row .. ' ' .. name, sign * tonumber(amount)
    if change ~= 0 and redis.call('HINCRBY', totals, field, string.format('%d', change)) == 0 then
      redis.call('HDEL', totals, field)
    end
  end
end

if action == 'add up again' then
  for _, field in ipairs(redis.call('HKEYS', totals)) do
    local moving = string.match(field, '^moving (.*)')
    if not moving or redis.call('HEXISTS', counted, moving) == 0 then
      redis.call('HDEL', totals, field)
    end
  end
  for _, text in ipairs(redis.call('HVALS', counted)) do add(text, 1) end
  return
end

-- The last two actions start with a deletion, after which a full Redis allows the rest.
local earlier = redis.call('HGET', counted, game_id)
if action == 'count' and not earlier and redis.call('EXISTS', player) == 1 then
  redis.call('HSET', counted, game_id, tally)
  add(tally, 1)
elseif action == 'mark as moving' and earlier then
  redis.call('HDEL', totals, MOVING)
  redis.call('HSET', totals, MOVING, earlier)
elseif action == 'uncount' and earlier then
  redis.call('HDEL', totals, MOVING)
  redis.call('HDEL', counted, game_id)
  add(earlier, -1)
end
