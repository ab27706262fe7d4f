#!lua flags=allow-oom
-- ARGV: keep_milliseconds, then products. Returns the level of each, or nil.

-- The session's end may have moved.
call("PEXPIRE", stock_key, keep_milliseconds)

local products = {}
for i = 2, #ARGV do products[i - 1] = ARGV[i] end
return in_chunks("HMGET", stock_key, products)
