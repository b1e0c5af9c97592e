// Vertices that the CPU has projected. Multiplying by W again keeps textures in perspective.

attribute vec4 a_position; // pixels of the frame and a depth, all times W; and W
attribute vec2 a_uv;
attribute vec4 a_color;

#ifdef TWO_COLOR
attribute vec4 a_dark;
varying vec3 v_dark;
#endif

void main() {
#ifdef TWO_COLOR
    v_dark = a_dark.rgb;
#endif
    emit(a_position.xy / a_position.w, a_uv, a_color);
    gl_Position = vec4(gl_Position.xy / gl_Position.w * a_position.w, a_position.zw);
}
