mixed-tilesets = a tile layer shows only the tiles of its last tileset
