// Stands in for a material's shader that is missing or has never compiled.
#include "tactus/surface.wgsl"

fn shade(point: Point, surface: Surface) -> Surface {
    let cell = vec2i(floor(point.uv * 4));
    let colour = vec3f(1, 0, 1) * f32((cell.x + cell.y) & 1);
    return Surface(colour, surface.alpha, point.normal, 1, 0.3 * colour, 0, 1);
}
