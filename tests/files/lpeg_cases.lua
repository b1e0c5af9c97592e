-- Uses every operator and capture. `lpeg_cases.txt` is what it prints with LPeg 1.0.2.
local lpeg = require("lpeg")
local P, R, S, V, C, Cc, Cg, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.V, lpeg.C, lpeg.Cc, lpeg.Cg, lpeg.Ct
local word, number = R("az") ^ 1, R("09") ^ 1 / tonumber
local function add(a, b) return a + b end
print(word:match("abc1"), word:match("1"), P(-1):match(""), P(2):match("a"), (P("a") ^ -2):match("aaa"))
print((#P("a") * C(1)):match("ab"), (word - "if"):match("if"), (1 * lpeg.B("a") * lpeg.Cp()):match("ab"))
print(C(C(word) * "=" * C(1)):match("k=v"))
print(lpeg.Cf(number * ("," * number) ^ 0, add):match("1,20,300"))
print(lpeg.Cs((S("ab") / { a = "A" } + C("c") / "<%1%0%%>" + 1) ^ 0):match("abcd"), (C(1) * C(1) / 2):match("xy"))
local fields = Ct(Cg(C(word), "name") * (" " * number) ^ 0 * Cg(Cc(true), "done")):match("x 1 2")
print(fields.name, fields.done, unpack(fields))
print(P({ "sum", sum = lpeg.Cf(V("term") * ("+" * V("term")) ^ 0, add), term = number + "(" * V("sum") * ")" })
    :match("1+(2+3)+4"))
local close = lpeg.Cmt("]" * C(P("=") ^ 0) * "]" * lpeg.Cb("level"), function(_, _, a, b) return a == b end)
print(("[" * Cg(P("=") ^ 0, "level") * "[" * C((1 - close) ^ 0) * close):match("[=[a]]b]=]"))
print(lpeg.Cmt(lpeg.Carg(1), function(_, at, more) return at + 1, more end):match("ab", 1, "given"))
print((C("a") * "x" + C("ab")):match("ab"), lpeg.locale().space:match(" "), lpeg.type(word), P("b"):match("ab", -1))
