-- Add to fields of a hash. The arguments are pairs of a field and an amount.

for i = 1, #ARGV, 2 do redis.call('HINCRBYFLOAT', KEYS[1], ARGV[i], ARGV[i + 1]) end
