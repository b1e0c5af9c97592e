-- What `batchlab test` adds for files named *_test.lua.
-- luacheck: no unused

---Declares a test. Each runs in a Lua of its own, which reads the whole file again.
---@param name string
---@param body fun(t: lab.Test)
function lab.test(name, body) end

---@class lab.BuildOptions
---@field engine? "3.17"|"3.2"|"4.0"|"axmol"
---@field size? [integer, integer] the frame in pixels
---@field renderer? "stream"|"palette"
---@field paletteSize? integer
---@field platform? "android"|"ios"|"windows"|"mac"|"linux" what the scene is told that it runs on
---@field tieSeed? integer shuffles the ties in global Z that 3.2 leaves undefined
---@field allowMissing? string[] pictures and fonts, or folders ending in /, that may be missing

---@class lab.LoadOptions: lab.BuildOptions
---@field assets? string[] more folders for files and `require`, relative to the test
---@field stubs? string[] folders of modules that replace the game's own, relative to the test
---@field entry? string the file that a game starts with, from its folder
---@field xxteaKey? string the key of its encrypted scripts
---@field keepGoing? boolean goes on after a Lua error in a callback
---@field placeholders? boolean draws a box for each kind of node that batchlab lacks
---@field replay? string a saved play-through, which runs up to its last input

---@class lab.Budget
---@field drawCalls? integer
---@field textureBytes? number such as `32 * 2 ^ 20`
---@field overdraw? number the area drawn, in frames' worth
---@field vertices? integer

---@class lab.Tolerance
---@field levels? integer how far a channel may be off, out of 255, before its pixel differs; 0 by default
---@field pixels? integer how many pixels may differ; 0 by default

---@class lab.Picture

---A name stands for every node that has it. A node itself can be given if the test built it.
---@alias lab.Subject string|cc.Node

---@class lab.Test
local Test = {}

---Starts a scene file or a game's folder, in a Lua of its own.
---@param scene string relative to the test
---@param options? lab.LoadOptions
function Test:load(scene, options) end

---Starts the node or scene that `make` returns. The test can go on editing it.
---@generic T
---@param make fun(): T
---@param options? lab.BuildOptions
---@return T
function Test:build(make, options) end

---Runs and draws frames of 1/60 s.
---@param frames? integer 1 by default
function Test:step(frames) end

---Presses and releases, which takes two frames. The place is in pixels from the bottom left, or a node's middle.
---Given a node, it fails if the tap does not reach it.
---@param x number
---@param y number
---@overload fun(self: lab.Test, node: lab.Subject)
function Test:tap(x, y) end

---Presses, moves in a straight line and releases.
---@param x number
---@param y number
---@param toX number
---@param toY number
---@param frames? integer how long the move takes; 10 by default
function Test:drag(x, y, toX, toY, frames) end

---Presses and releases a key, which takes two frames.
---@param key integer a value of `cc.KeyCode`
function Test:press(key) end

---Types into the text field that has the focus, which takes one frame.
---@param text string
function Test:type(text) end

---@return integer # how many draw calls this frame has
function Test:drawCalls() end

---@return string[] # the lines that the test and then its loaded scene have printed
function Test:output() end

---Keeps this frame's picture, for `expectSamePicture`.
---@return lab.Picture
function Test:picture() end

---@param count integer
function Test:expectDrawCalls(count) end

---Holds this frame to a budget or, given `frames`, runs that many and holds each.
---@param most integer|lab.Budget a number is of draw calls
---@param frames? integer
function Test:expectBudget(most, frames) end

---Runs on to 120 frames after the last input, and holds every frame since the scene started to a budget.
---@param most integer|lab.Budget a number is of draw calls
function Test:expectBudgetThroughout(most) end

---Expects all of the nodes in one draw call.
---@param node lab.Subject
---@param ... lab.Subject
function Test:expectBatched(node, ...) end

---Expects a break between two nodes.
---@param first lab.Subject
---@param second lab.Subject
---@param reason? string as `explain --json` names it, such as "texture"
function Test:expectSplit(first, second, reason) end

---Expects the nodes to be drawn in this order. Others may come between them.
---@param node lab.Subject
---@param ... lab.Subject
function Test:expectOrder(node, ...) end

---Expects a visible node that has this name, or that was made by way of this file.
---@param landmark string a node's name, or a script or layout as reports name it
function Test:expectShown(landmark) end

---Expects this frame to have no findings, but for those of the rules named.
---@param ... string
function Test:expectNoFindings(...) end

---Expects that on no frame so far did global Z change which of two overlapping draws is on top.
---@param ... string only for the nodes made in these scripts, as reports name them
function Test:expectHarmlessGlobalZ(...) end

---Expects that on no frame so far was a ClippingRectangleNode turned, flipped or inside another scissor.
function Test:expectPlainScissors() end

---Compares the batches with snapshots/TEST_FILE/NAME.txt, which `--update` writes.
---@param name string
function Test:expectSnapshot(name) end

---Compares the picture with snapshots/TEST_FILE/NAME.png, which `--update` writes.
---@param name string
---@param tolerance? lab.Tolerance
function Test:expectPicture(name, tolerance) end

---Compares the picture with one that was kept, or with another scene's at the same frame.
---@param other lab.Picture|string
---@param tolerance? lab.Tolerance
function Test:expectSamePicture(other, tolerance) end
