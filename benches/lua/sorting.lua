-- Sorts numbers, names, and records with a comparison function.
local seed = 1
local function random()
    seed = seed * 16807 % 2147483647
    return seed
end

for _ = 1, 3 do
    local numbers, names, players = {}, {}, {}
    for i = 1, 30000 do
        numbers[i], names[i], players[i] = random(), "player" .. random(), { id = i, score = random() % 1000 }
    end
    table.sort(numbers)
    table.sort(names)
    table.sort(players, function(a, b) return a.score > b.score or a.score == b.score and a.id < b.id end)
    print(numbers[100], names[100], players[100].id)
end
