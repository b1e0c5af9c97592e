-- Makes text with `..`, `format`, `rep`, `tostring` and `table.concat`.
local length = 0
for round = 1, 60 do
    local rows, log = {}, ""
    for i = 1, 5000 do
        rows[i] = ("%-8s|%6.2f|%s"):format("row" .. i, i / round, ("*"):rep(i % 7)) .. tostring(i % 2 == 0)
    end
    for i = 1, 1000 do log = log .. rows[i]:upper():sub(1, 12) .. "\n" end
    length = length + #table.concat(rows, "\n") + #log
end
print(length)
