// Turns the hue by hsv.x degrees, and scales saturation and value, in the YIQ colour space.
vec3 transformHSV(vec3 rgb, vec3 hsv) {
    vec3 yiq = mat3(0.299, 0.596, 0.211, 0.587, -0.274, -0.523, 0.114, -0.322, 0.312) * rgb;
    float c = cos(radians(hsv.x)), s = sin(radians(hsv.x));
    yiq.yz = hsv.y * (mat2(c, s, -s, c) * yiq.yz);
    return hsv.z * (mat3(1.0, 1.0, 1.0, 0.956, -0.272, -1.106, 0.621, -0.647, 1.703) * yiq);
}
