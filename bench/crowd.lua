-- wrk script, for one thread: sends each buyer once, then prints "COUNT STATUS [CODE]" lines and exits.
-- Arguments: those of buyers.lua, then the number of buyers.
dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "buyers.lua")
local open_buyers, next_buyer = init, request

-- A wrk connection cannot idle. It asks this when it has no buyer to send; no submit is answered 200.
local FILLER = "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
local unsent, unanswered, started
local answers = {}

function init(args)
    open_buyers(args)
    unsent = tonumber(args[3])
    unanswered = unsent
end

function request()
    -- wrk only inspects the first request, and never sends it.
    if not started or unsent == 0 then
        started = true
        return FILLER
    end
    unsent = unsent - 1
    return next_buyer()
end

function response(status, _, body)
    if status == 200 then return end
    local code = status >= 400 and body:match('"code"%s*:%s*"([%w_]+)"')
    local answer = code and status .. " " .. code or tostring(status)
    answers[answer] = (answers[answer] or 0) + 1
    unanswered = unanswered - 1
    if unanswered > 0 then return end

    for name, count in pairs(answers) do print(count .. " " .. name) end
    -- Stopping the thread would leave wrk asleep for the rest of its duration.
    os.exit(0)
end
