-- For wrk: asks for each path in a file in turn, and prints its figures as JSON. Its argument is the file.

---@type string[]
local requests = {}
local position = 0
local thread_count = 0

---@param thread {set: fun(self: table, name: string, value: integer)}
function setup(thread)
  thread:set("thread_number", thread_count)
  thread_count = thread_count + 1
end

---@param arguments string[]
function init(arguments)
  for path in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("GET", path)
  end
  position = thread_number * math.floor(#requests / 2)
end

---@return string
function request()
  position = position % #requests + 1
  return requests[position]
end

---@param summary {requests: integer, duration: number, errors: table<string, integer>}
---@param latency {percentile: fun(self: table, percent: number): number}
function done(summary, latency)
  local errors = 0
  for _, count in pairs(summary.errors) do
    errors = errors + count
  end
  print(string.format('{"requests": %d, "seconds": %f, "errors": %d, "p99": %f}',
    summary.requests, summary.duration / 1e6, errors, latency:percentile(99) / 1e3))
end
