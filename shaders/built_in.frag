// The engine's programs that scripts can ask for by name. PAINT is the statements that change `color`.

uniform vec4 u_color;
uniform float CC_alpha_value;

varying vec2 v_uv;
varying vec4 v_color;

void main() {
    vec4 texel = texture2D(CC_Texture0, v_uv);
    vec4 color = v_color;
    PAINT
    gl_FragColor = color;
}
