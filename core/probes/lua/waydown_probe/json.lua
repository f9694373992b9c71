-- Values as JSON.
local format, concat = string.format, table.concat

-- Lua's strings are bytes, and JSON's are Unicode.
local characters = {
  "^[\194-\223][\128-\191]", "^\224[\160-\191][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]", "^\244[\128-\143][\128-\191][\128-\191]",
}

---@param bytes string
local function whole_character(bytes)
  for _, pattern in ipairs(characters) do
    local character = bytes:match(pattern)
    if character then return character end
  end
  return "\\ufffd"
end

---@param text string
local function quote(text)
  if not text:find('[^ !#-[%]-~]') then return '"' .. text .. '"' end
  local escaped = text:gsub('[%z\1-\31"\\]', function(byte) return format("\\u%04x", byte:byte()) end)
    :gsub("[\128-\255][\128-\191]*", whole_character)
  return '"' .. escaped .. '"'
end

---A small copy of a payload as JSON, made without running its metamethods; the depth bounds cycles too.
---@param value any
---@param depth integer
---@return string
local function summarise(value, depth)
  local kind = type(value)
  if kind == "nil" then return "null" end
  if kind == "boolean" then return tostring(value) end
  if kind == "string" then return quote(value:sub(1, 80)) end
  if kind == "number" then
    local number = format("%.14g", value):gsub(",", ".")
    return value - value == 0 and number or quote(number)
  end
  if kind ~= "table" or depth == 0 then return '"[' .. kind .. ']"' end
  local parts, is_list = {}, rawget(value, 1) ~= nil
  for key, part in next, value do
    if #parts == 8 then break end
    local label = is_list and "" or (type(key) == "string" and quote(key:sub(1, 80)) or quote(summarise(key, 0)))
    parts[#parts + 1] = (is_list and "" or label .. ":") .. summarise(part, depth - 1)
  end
  return format(is_list and "[%s]" or "{%s}", concat(parts, ","))
end

---@param name string
---@param value string|number|boolean|nil
local function field(name, value)
  if not value then return "" end
  return ',"' .. name .. '":' .. (type(value) == "string" and quote(value) or tostring(value))
end

return { summarise = summarise, field = field, quote = quote }
