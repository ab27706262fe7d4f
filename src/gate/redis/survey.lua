#!lua flags=allow-oom
-- KEYS: the index, then the pending and claims keys of any number of lanes. ARGV: keep_milliseconds.
-- Adds to the index each lane that has either key. Most have neither, so one command asks about many.
local GROUP = 100

if call("TYPE", index_key).ok ~= "set" then call("DEL", index_key) end
for first = 2, #KEYS, GROUP do
  local last = math.min(first + GROUP - 1, #KEYS)
  if call("EXISTS", unpack(KEYS, first, last)) > 0 then
    for i = first, last, 2 do
      if call("EXISTS", KEYS[i], KEYS[i + 1]) > 0 then add_to_index(session_of(KEYS[i])) end
    end
  end
end
