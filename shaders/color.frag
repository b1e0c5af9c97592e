// One of TEXTURED, ALPHA_TEST, GRAY, TWO_COLOR, SHAPE and STROKE says what the material computes.

uniform sampler2D u_texture;
uniform float u_alpha_threshold;

varying vec2 v_uv;
varying vec4 v_color;
#ifdef TWO_COLOR
varying vec3 v_dark;
#endif

void main() {
#if defined(STROKE)
    vec4 color = v_color;
#elif defined(SHAPE)
    vec4 color = length(v_uv) <= 1.0 ? v_color : vec4(0.0);
#else
    vec4 texel = texture2D(u_texture, v_uv);
    vec4 color = texel * v_color;
#endif

#if defined(ALPHA_TEST)
    if (texel.a <= u_alpha_threshold) discard;
#elif defined(GRAY)
    color.rgb = vec3(lab_luma(color.rgb));
#elif defined(TWO_COLOR)
    color.rgb += (1.0 - texel.rgb) * v_dark * texel.a;
#endif

    gl_FragColor = lab_ink(color);
}
