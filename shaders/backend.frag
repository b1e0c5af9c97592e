uniform sampler2D SAMPLER;
uniform float u_alpha_value;
uniform vec3 u_hsv;
varying vec4 COLOR;
varying vec2 v_texCoord;

void main() {
    vec4 color = COLOR;
    vec4 texel = texture2D(SAMPLER, v_texCoord);
    PAINT
    gl_FragColor = color;
}
