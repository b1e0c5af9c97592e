-- The `xxtea` module. `decrypt` gives nil for a wrong key.
local host = ...

local xxtea = { encrypt = host.encryptXxtea, decrypt = host.decryptXxtea }

rawset(_G, "xxtea", xxtea)
return xxtea
