// An opaque pixel's surface in 16 bytes, as the meshes leave it for the lighting pass.
#include "tactus/packing.wgsl"
#include "tactus/surface.wgsl"

// An unlit surface has a roughness of 0, and all of its colour as emission.
fn pack_surface(surface: Surface, face_normal: vec3f) -> vec4u {
    let bytes = vec3u(saturate(vec3f(surface.roughness, surface.metallic, surface.occlusion)) * 255 + 0.5);
    return vec4u(pack_colour(surface.colour), pack_direction(surface.normal, 12u) | (bytes.x << 24),
                 pack_direction(face_normal, 8u) | (bytes.y << 16) | (bytes.z << 24), pack_colour(surface.emission));
}

fn unpack_surface(words: vec4u) -> Surface {
    let bytes = vec3f(vec3u(words.y >> 24, (words.z >> 16) & 255, words.z >> 24)) / 255;
    return Surface(unpack_colour(words.x), 1, unpack_direction(words.y, 12u), bytes.x, unpack_colour(words.w), bytes.y, bytes.z);
}

fn unpack_face_normal(words: vec4u) -> vec3f {
    return unpack_direction(words.z, 8u);
}
