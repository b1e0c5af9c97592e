// Comes before a script's own shaders: the uniforms that cocos2d-x declares for them.

uniform mat4 CC_PMatrix, CC_MVMatrix, CC_MVPMatrix;
uniform mat3 CC_NormalMatrix;
uniform vec4 CC_Time, CC_SinTime, CC_CosTime, CC_Random01;
uniform sampler2D CC_Texture0, CC_Texture1, CC_Texture2, CC_Texture3;
