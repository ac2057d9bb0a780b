#include "tactus/surface.wgsl"

fn move_vertex(given: Vertex) -> Vertex {
    return given;
}
