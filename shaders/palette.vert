// Static unit squares. Each is tagged with a slot, which holds all that tells one quad from another:
//
//     origin.x    origin.y    256 * red + green    256 * blue + alpha
//     across.x    across.y    up.x                 up.y
//     uv_start.x  uv_start.y  uv_end.x             uv_end.y
//
// With SKINNED, the vertices of meshes lie among the squares. A bone's slot is its matrix and its mesh's colour.

attribute vec2 a_position; // a corner of the unit square, or a place in a mesh at rest
attribute vec2 a_uv;       // of a square, x is where its slot starts in u_slots

uniform vec4 u_slots[3 * PALETTE_SIZE];

vec4 color_of(vec4 head) {
    vec2 high = floor(head.zw / 256.0);
    vec2 low = head.zw - high * 256.0;
    return vec4(high.x, low.x, high.y, low.y) / 255.0;
}

void emit_corner() {
    int slot = int(a_uv.x);
    vec4 head = u_slots[slot];
    vec4 axes = u_slots[slot + 1];
    vec4 texels = u_slots[slot + 2];

    // Choosing, where mix() would round, gives the very numbers that the stream renderer uploads.
    bool right = a_position.x > 0.5;
    bool top = a_position.y > 0.5;
    vec2 left = top ? head.xy + axes.zw : head.xy;
    vec2 position = right ? left + axes.xy : left;
    vec2 uv = vec2(right ? texels.z : texels.x, top ? texels.w : texels.y);
    emit(position, uv, color_of(head));
}

#ifdef SKINNED
attribute vec4 a_weights; // all zero for a square
attribute vec4 a_bones;   // where their slots start in u_slots

vec2 pull(float bone) {
    vec4 axes = u_slots[int(bone) + 1];
    return axes.xy * a_position.x + axes.zw * a_position.y + u_slots[int(bone)].xy;
}

void main() {
    if (a_weights == vec4(0.0)) {
        emit_corner();
    } else {
        vec2 position = pull(a_bones.x) * a_weights.x + pull(a_bones.y) * a_weights.y
                      + pull(a_bones.z) * a_weights.z + pull(a_bones.w) * a_weights.w;
        emit(position, a_uv, color_of(u_slots[int(a_bones.x)]));
    }
}
#else
void main() {
    emit_corner();
}
#endif
