// Static unit squares. Each is tagged with a slot, which holds all that tells one quad from another:
//
//     origin.x    origin.y    256 * red + green    256 * blue + alpha
//     across.x    across.y    up.x                 up.y
//     uv_start.x  uv_start.y  uv_end.x             uv_end.y

attribute vec2 a_position; // a corner of the unit square
attribute vec2 a_uv;       // x is where the slot starts in u_slots

uniform vec4 u_slots[3 * PALETTE_SIZE];

void main() {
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

    vec2 high = floor(head.zw / 256.0);
    vec2 low = head.zw - high * 256.0;
    emit(position, uv, vec4(high.x, low.x, high.y, low.y) / 255.0);
}
