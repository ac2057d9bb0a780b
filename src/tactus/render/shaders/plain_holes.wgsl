#include "tactus/surface.wgsl"

fn is_hole(point: Point) -> bool {
    return false;
}
