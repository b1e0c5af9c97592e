// The texture functions of GLSL ES 1.00, which core profiles have under other names.

#define texture2D texture
#define texture2DLod textureLod
#define texture2DProj textureProj
#define texture2DProjLod textureProjLod
#define textureCube texture
#define textureCubeLod textureLod
