-- `batchlab test` runs this. Lower the budget as you save draw calls, so that they cannot creep back.
lab.test("the scene stays within its budget", function(t)
    t:load("../scene.lua")
    t:step(1)
    t:expectBudget(9)
end)
