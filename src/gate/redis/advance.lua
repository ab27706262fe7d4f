#!lua flags=allow-oom
-- ARGV: keep_milliseconds, "overwrite" or not, the number of levels, a product and its level for each, then a buyer and
-- a claim's id for each decided claim.
local overwrite, first_claim = ARGV[2] == "overwrite", 4 + 2 * tonumber(ARGV[3])

local products, levels = {}, {}
for i = 4, first_claim - 1, 2 do products[#products + 1] = ARGV[i] end
for i, text in ipairs(in_chunks("HMGET", stock_key, products)) do
  local level = ARGV[3 + 2 * i]
  local _, known = parse_level(text)
  if overwrite or not known or tonumber(string.match(level, "%d+$")) >= known then
    levels[#levels + 1] = products[i]
    levels[#levels + 1] = level
  end
end

local buyers, dropped, seen = buyers_from(first_claim), {}, {}
local stored = in_chunks("HMGET", claims_key, buyers)
for i, buyer in ipairs(buyers) do
  local claim = stored[i]
  if claim and not seen[buyer] and string.sub(claim, 1, ID_BYTES) == ARGV[first_claim + 2 * i - 1] then
    seen[buyer] = true
    count_pending(claim, -1)
    dropped[#dropped + 1] = buyer
  end
end

in_chunks("HSET", stock_key, levels)
in_chunks("HDEL", claims_key, dropped)
finish()
