// A view's two passes over its opaque surfaces: `request` asks for their probes, and `gather` reads them.
#include "tactus/gathered_light.wgsl"
#include "tactus/probe_requests.wgsl"

@group(2) @binding(0) var depths: texture_depth_2d;
@group(2) @binding(1) var surfaces: texture_2d<u32>;
@group(2) @binding(2) var output: texture_storage_2d<rgba32uint, write>;

// As in probes.cpp. Probes lie further apart than this many pixels.
const request_stride = 6u;

// Its roughness is 0 where there is nothing to light.
fn receiver_at(pixel: vec2u) -> Receiver {
    let stored = textureLoad(depths, pixel, 0);
    let words = textureLoad(surfaces, pixel, 0);
    let position = position_from_depth(vec2f(pixel) + 0.5, depth_from_stored(stored));
    var receiver = receiver_of(Point(position, unpack_face_normal(words), vec2f(0), vec2f(0)), unpack_surface(words));
    receiver.roughness *= f32(stored > 0);
    return receiver;
}

// Each step takes another pixel of every square.
@compute @workgroup_size(8, 8)
fn request(@builtin(global_invocation_id) id: vec3u) {
    let turn = bounce.step % 36 * 11;
    let receiver = receiver_at(min(id.xy * request_stride + vec2u(turn, turn / request_stride) % request_stride, vec2u(view.size) - 1));
    let first = level_at(receiver.position);
    for (var coarser = 0; receiver.roughness > 0 && coarser <= i32(first.y < 1); coarser++) {
        ask_around(receiver, i32(first.x) + coarser, true);
    }
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy * bounce.side >= vec2u(view.size)) {
        return;
    }
    let receiver = receiver_at(gathering_pixel(id.xy));
    var words = vec4u(0);
    if receiver.roughness > 0 {
        words = pack_gathered(surroundings_of(receiver), view_depth(receiver.position), receiver.normal);
    }
    textureStore(output, id.xy, words);
}
