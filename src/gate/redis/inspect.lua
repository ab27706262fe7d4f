#!lua flags=allow-oom
-- ARGV: keep_milliseconds, then any buyers whose claims were found to be unreadable.
-- Counts the pending units afresh. Returns how many values the stock hash has, those values, then the claims hash.
for _, key in ipairs(KEYS) do
  if redis.call("TYPE", key).ok ~= "hash" then redis.call("DEL", key) end
end
for i = 2, #ARGV do redis.call("HDEL", claims_key, ARGV[i]) end

local claims = redis.call("HGETALL", claims_key)
for i = 2, #claims, 2 do count_pending(claims[i], 1) end
redis.call("DEL", pending_key)
finish()

local levels = redis.call("HGETALL", stock_key)
return { #levels, levels, claims }
