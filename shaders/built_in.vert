// The engine's programs that scripts can ask for by name. MATRIX is one of its uniforms.

attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;

varying vec2 v_uv;
varying vec4 v_color;

void main() {
    gl_Position = MATRIX * a_position;
    v_uv = a_texCoord;
    v_color = a_color;
}
