unplaced-label = a TrueType or shadowed label hands its program unplaced vertices, so one that is made for sprites draws it at the scene's origin; use CC_MVPMatrix
begun-twice = begun more than once in a frame, a RenderTexture draws all its work again for each begin
visited-twice = visited more than once in a frame, a sprite is drawn each time at its last place
