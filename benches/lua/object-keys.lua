-- A set of units that are born and die, walked with `pairs` and with `next`.
local units, born, damage = {}, 0, 0
for _ = 1, 3000 do
    for _ = 1, 100 do
        born = born + 1
        units[{ hp = 10 + born % 30 }] = born
    end
    for unit, number in pairs(units) do
        unit.hp, damage = unit.hp - 1, damage + number % 3
    end
    for unit in next, units do
        if unit.hp == 0 then units[unit] = nil end
    end
end
print(born, damage)
