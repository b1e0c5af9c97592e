// Comes before every vertex shader: hands a vertex, in pixels of the frame, to color.frag.

uniform vec4 u_projection; // scales, then shifts, pixels into clip space

varying vec2 v_uv;
varying vec4 v_color;

void emit(vec2 position, vec2 uv, vec4 color) {
    gl_Position = vec4(position * u_projection.xy + u_projection.zw, 0.0, 1.0);
    v_uv = uv;
#if defined(SHAPE) || defined(STROKE)
    v_color = vec4(color.rgb * color.a, color.a);
#else
    v_color = color;
#endif
#ifdef STROKE
    gl_PointSize = uv.x;
#endif
}
