// One of TEXTURED, ALPHA_TEST, GRAY, SHAPE and STROKE says what the material computes,
// and one of NATURAL, TINTED and FLAT how the view shows it.

uniform sampler2D u_texture;
uniform float u_alpha_threshold;
uniform vec4 u_factor; // the frame's brightness, or the view's tint

varying vec2 v_uv;
varying vec4 v_color;

float luma(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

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
    color.rgb = vec3(luma(color.rgb));
#endif

#if defined(TINTED)
    // The outline and some of the shading survive, so that things stay recognisable.
    color.rgb = vec3(mix(color.a, min(luma(color.rgb), color.a), 0.55));
#elif defined(FLAT)
    color = vec4(1.0);
#endif
    FRAGMENT = color * u_factor;
}
