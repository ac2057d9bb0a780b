// Puts a part of a depth texture back at the far plane, where a pass's own clear would take all of it.
#include "tactus/common.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}
