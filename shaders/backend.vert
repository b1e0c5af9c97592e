attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
uniform mat4 u_MVPMatrix;
varying vec4 COLOR;
varying vec2 v_texCoord;

void main() {
    COLOR = a_color;
    v_texCoord = a_texCoord;
    gl_Position = u_MVPMatrix * a_position;
}
