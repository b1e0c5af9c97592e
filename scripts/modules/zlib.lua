-- The `zlib` module: lua-zlib's streams and checksums, and lzlib's `compress` and `decompress`.
local host = ...

local GZIP_HEADER, GZIP_TRAILER_SIZE = "\31\139\8\0\0\0\0\0\0\3", 8

local zlib = { BEST_SPEED = 1, BEST_COMPRESSION = 9 }

function zlib.version() return 1, 2, 11 end

---@alias lab.Stream fun(input?: string, flush?: "sync"|"full"|"finish"): string, boolean, integer, integer

---@param level? integer
---@param windowBits? integer below zero for no header, and above 15 for gzip's
---@return lab.Stream # gives its output, whether it has ended, and how many bytes have gone in and come out
function zlib.deflate(level, windowBits)
    local isGzip = (windowBits or 15) > 15
    local stream = host.newDeflater(level and level >= 0 and level or 6, not isGzip and (windowBits or 15) > 0)
    local header, sum, read, written = isGzip and GZIP_HEADER or "", 0, 0, 0
    return function(input, flush)
        local output, ended = host.runStream(stream, input or "", input and flush or not input and "finish" or nil)
        output, header = header .. output, ""
        sum, read = host.crc32(input or "", sum), read + #(input or "")
        if ended and isGzip then output = output .. host.packNumber(sum, "u", 4) .. host.packNumber(read, "u", 4) end
        written = written + #output
        return output, ended ~= nil, read, written
    end
end

---@param windowBits? integer below zero for no header; otherwise zlib's or gzip's is expected
---@return lab.Stream
function zlib.inflate(windowBits)
    local isRaw, waiting, read, written, trailer = (windowBits or 15) < 0, "", 0, 0, 0
    local stream
    return function(input)
        input, waiting = waiting .. (input or ""), ""
        if not stream then
            local isGzip = not isRaw and input:byte() == GZIP_HEADER:byte()
            local header = isGzip and host.gzipHeaderLength(input) or not isGzip and input ~= "" and 0
            if not header then
                waiting = input
                return "", false, 0, 0
            end
            stream, trailer = host.newInflater(not isRaw and not isGzip), isGzip and GZIP_TRAILER_SIZE or 0
            input, read = input:sub(header + 1), header
        end
        local output, used = host.runStream(stream, input)
        read, written = read + (used and used + trailer or #input), written + #output
        return output, used ~= nil, read, written
    end
end

function zlib.compress(data, level, _, windowBits) return (zlib.deflate(level, windowBits)(data, "finish")) end

function zlib.decompress(data, windowBits)
    local output, ended = zlib.inflate(windowBits)(data)
    return ended and output or error("zlib: the data is cut short", 2)
end

---With no arguments it gives lua-zlib's running sum, and with a sum and a string it gives the next, as lzlib does.
---@param update fun(bytes: string, sum: integer): integer
---@param empty integer
---@return function
local function checksum(update, empty)
    return function(sum, bytes)
        if bytes then return update(bytes, type(sum) == "number" and sum or empty) end
        sum = sum or empty
        local length = 0
        return function(more)
            sum, length = update(more or "", sum), length + #(more or "")
            return sum, length
        end
    end
end
zlib.crc32, zlib.adler32 = checksum(host.crc32, 0), checksum(host.adler32, 1)

rawset(_G, "zlib", zlib)
return zlib
