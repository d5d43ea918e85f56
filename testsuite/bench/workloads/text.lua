-- Exercises the interpreter on its input: patterns, tables, sorting, closures and arithmetic.
local text = io.read("a")

local lines, by_length = {}, {}
for line in text:gmatch("[^\n]+") do
  lines[#lines + 1] = line:match("^%s*(.*)"):upper()
  by_length[#line] = (by_length[#line] or 0) + 1
end
table.sort(lines)

local composite, primes = {}, 0
for n = 2, 60000 do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, 60000, n do composite[multiple] = true end
  end
end

local function checksum()
  local low, high = 1, 0
  return function(byte)
    low = (low + byte) % 65521
    high = (high + low) % 65521
    return high << 16 | low
  end
end

local add, sum = checksum(), 0
for i = 1, #lines, 4 do
  local record = { number = i, text = ("%5d %s"):format(i, lines[i]) }
  for _, byte in ipairs({ record.text:byte(1, -1) }) do sum = add(byte) end
end
print(#lines, by_length[40], primes, sum)
