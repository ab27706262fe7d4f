-- Put into each script, behind its first line. A lane is three hashes:
--   stock    product -> "AVAILABLE REVISION", as the ledger had it
--   pending  product -> the units that pending claims take
--   claims   buyer   -> id, key and fingerprint (8 bytes each), "PRODUCT=UNITS " for each portion, a newline, the record
-- Ids stay strings, because Lua's numbers cannot hold them.
local stock_key, pending_key, claims_key = KEYS[1], KEYS[2], KEYS[3]
local keep_milliseconds = ARGV[1]

local ID_BYTES, HEAD_BYTES = 8, 24

-- unpack fails near 8,000 values. The size is even, so field and value stay together.
local CHUNK = 2000

local function in_chunks(command, key, words)
  local results = {}
  for first = 1, #words, CHUNK do
    local reply = redis.call(command, key, unpack(words, first, math.min(first + CHUNK - 1, #words)))
    if type(reply) == "table" then
      for i = 1, #reply do results[first + i - 1] = reply[i] end
    end
  end
  return results
end

-- The first of each pair of arguments, from `first` on.
local function buyers_from(first)
  local buyers = {}
  for i = first, #ARGV, 2 do buyers[#buyers + 1] = ARGV[i] end
  return buyers
end

-- A crowd mostly wants the same thing, so each distinct demand is parsed once.
local demands = {}

local function portions_of(claim)
  local demand = string.match(claim, "^[^\n]*", HEAD_BYTES + 1)
  local portions = demands[demand]
  if not portions then
    portions = {}
    for product, units in string.gmatch(demand, "(%w+)=(%d+)") do
      portions[#portions + 1] = { product = product, units = tonumber(units) }
    end
    demands[demand] = portions
  end
  return portions
end

-- Both are nil where the level is missing or unreadable.
local function level_of(product)
  local available, revision = string.match(redis.call("HGET", stock_key, product) or "", "^(%d+) (%d+)$")
  return available and tonumber(available), revision and tonumber(revision)
end

local pending_change = {}

local function count_pending(claim, sign)
  for _, portion in ipairs(portions_of(claim)) do
    pending_change[portion.product] = (pending_change[portion.product] or 0) + sign * portion.units
  end
end

local function pending_of(product)
  return tonumber(redis.call("HGET", pending_key, product)) or 0
end

local function finish()
  for product, change in pairs(pending_change) do
    local units = pending_of(product) + change
    if units > 0 then redis.call("HSET", pending_key, product, units) else redis.call("HDEL", pending_key, product) end
  end
  for _, key in ipairs(KEYS) do redis.call("PEXPIRE", key, keep_milliseconds) end
end
