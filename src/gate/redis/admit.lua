#!lua
-- ARGV: keep_milliseconds, then a buyer and a claim for each claim.
-- Returns one letter for each claim, then the head of the other claim for each "b".
local ADMITTED, BUYER_PENDING, CONTENDED, COLD = "a", "b", "c", "x"

local buyers = buyers_from(2)
local stored = in_chunks("HMGET", claims_key, buyers)
local admitted, room = {}, {}

local function judge(claim)
  for _, portion in ipairs(portions_of(claim)) do
    local product = portion.product
    if not room[product] then
      local available = parse_level(call("HGET", stock_key, product))
      if not available then return COLD end
      room[product] = available - pending_of(product)
    end
    if room[product] - (pending_change[product] or 0) < portion.units then return CONTENDED end
  end
  return ADMITTED
end

local outcomes, others, writes = {}, {}, {}
for i, buyer in ipairs(buyers) do
  local claim, other = ARGV[2 * i + 1], stored[i] or admitted[buyer]
  if not other then
    outcomes[i] = judge(claim)
    if outcomes[i] == ADMITTED then
      admitted[buyer] = claim
      count_pending(claim, 1)
      writes[#writes + 1] = buyer
      writes[#writes + 1] = claim
    end
  elseif string.sub(other, 1, ID_BYTES) == string.sub(claim, 1, ID_BYTES) then
    outcomes[i] = ADMITTED
  else
    outcomes[i] = BUYER_PENDING
    others[#others + 1] = string.sub(other, 1, HEAD_BYTES)
  end
end

in_chunks("HSET", claims_key, writes)
finish()
return { table.concat(outcomes), others }
