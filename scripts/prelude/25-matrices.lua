-- The engine's native functions for matrices, which its framework calls. A matrix is 16 numbers, column by column.
local host = ...

local IDENTITY = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

local function identity() return { unpack(IDENTITY) } end

---@param left number[]
---@param right number[] a matrix, or one column
---@return number[]
local function multiply(left, right)
    local product = {}
    for place = 0, #right - 1 do
        local row, sum = place % 4, 0
        for step = 0, 3 do sum = sum + left[step * 4 + row + 1] * right[place - row + step + 1] end
        product[place + 1] = sum
    end
    return product
end

local function translation(x, y, z)
    if type(x) == "table" then x, y, z = x.x, x.y, x.z end
    local matrix = identity()
    matrix[13], matrix[14], matrix[15] = x, y, z or 0
    return matrix
end

---By Gauss and Jordan's elimination. One that has no inverse stays as it is.
---@param matrix number[]
---@return number[]
local function inverse(matrix)
    local rows, result = {}, {}
    for row = 0, 3 do
        rows[row + 1] = { unpack(matrix, row * 4 + 1, row * 4 + 4) }
        for column = 1, 4 do rows[row + 1][4 + column] = IDENTITY[row * 4 + column] end
    end
    for step = 1, 4 do
        for row = step + 1, 4 do
            if math.abs(rows[row][step]) > math.abs(rows[step][step]) then
                rows[step], rows[row] = rows[row], rows[step]
            end
        end
        if rows[step][step] == 0 then return matrix end
        for row = 1, 4 do
            local factor = row == step and 0 or rows[row][step] / rows[step][step]
            for column = 1, 8 do rows[row][column] = rows[row][column] - factor * rows[step][column] end
        end
    end
    for row = 1, 4 do
        for column = 5, 8 do result[#result + 1] = rows[row][column] / rows[row][row] end
    end
    return result
end

_G.mat4_multiply, _G.mat4_getInversed, _G.mat4_setIdentity = multiply, inverse, identity
_G.mat4_createTranslation = translation

function _G.mat4_translate(matrix, offset) return multiply(matrix, translation(offset)) end

function _G.mat4_createRotationZ(_, radians)
    local matrix, sine, cosine = identity(), math.sin(radians), math.cos(radians)
    matrix[1], matrix[2], matrix[5], matrix[6] = cosine, sine, -sine, cosine
    return matrix
end

function _G.mat4_transformVector(matrix, x, y, z, w)
    if type(x) == "table" then x, y, z, w = x.x, x.y, x.z, x.w end
    local column = multiply(matrix, { x, y, z or 0, w or 0 })
    return { x = column[1], y = column[2], z = column[3], w = column[4] }
end

function _G.vec3_cross(a, b)
    return { x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x }
end

for _, name in ipairs({ "mat4_createRotation", "mat4_decompose" }) do
    _G[name] = function() host.missing(name) end
end

cc.MATRIX_STACK_TYPE = { MODELVIEW = 0, PROJECTION = 1, TEXTURE = 2 }

local director = cc.Director:getInstance()
function _G.kmGLPushMatrix() director:pushMatrix(0) end
function _G.kmGLPopMatrix() director:popMatrix(0) end
function _G.kmGLLoadMatrix(matrix) director:loadMatrix(0, matrix) end
function _G.kmGLTranslatef(x, y, z) director:multiplyMatrix(0, translation(x, y, z)) end
