// Comes before every vertex shader: hands a vertex, in pixels of the frame, to color.frag.

uniform vec4 u_to_model;   // an origin and a scale, which take pixels to where the engine has its vertices
uniform mat4 u_projection; // from there into clip space

varying vec2 v_uv;
varying vec4 v_color;

void emit(vec2 position, vec2 uv, vec4 color) {
    gl_Position = u_projection * vec4((position - u_to_model.xy) * u_to_model.zw, 0.0, 1.0);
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
