// Comes before every fragment shader. One of NATURAL, TINTED and FLAT, after LAB_, says how the view shows a colour.
// The names have a prefix so that they cannot clash with those in a script's own shader.

uniform vec4 lab_factor; // the frame's brightness, or the view's tint

float lab_luma(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec4 lab_ink(vec4 color) {
#if defined(LAB_TINTED)
    // The outline and some of the shading survive, so that things stay recognisable.
    color.rgb = vec3(mix(color.a, min(lab_luma(color.rgb), color.a), 0.55));
#elif defined(LAB_FLAT)
    color = vec4(1.0);
#endif
    return color * lab_factor;
}
