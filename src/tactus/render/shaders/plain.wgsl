#include "tactus/surface.wgsl"

fn shade(point: Point, surface: Surface) -> Surface {
    return surface;
}
