// Vertices that the CPU has placed, in pixels of the frame.

attribute vec2 a_position;
attribute vec2 a_uv;
attribute vec4 a_color;

void main() {
    emit(a_position, a_uv, a_color);
}
