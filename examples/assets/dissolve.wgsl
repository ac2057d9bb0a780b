// A shape that wobbles and is eaten away, by as much as its entity's first parameter says.

fn eaten_at(position: vec3f) -> f32 {
    let waves = sin(position * 9 + 2 * sin(position.yzx * 5));
    return game_parameters.first.x - (waves.x + waves.y + waves.z + 3) / 6;
}

fn move_vertex(given: Vertex) -> Vertex {
    var moved = given;
    moved.position += given.normal * 0.03 * sin(given.in_model.y * 20 + given.seconds * 4);
    return moved;
}

fn is_hole(point: Point) -> bool {
    return eaten_at(point.position) > 0;
}

fn shade(point: Point, given: Surface) -> Surface {
    var surface = given;
    surface.emission = vec3f(0.4, 2, 6) * smoothstep(-0.04, 0, eaten_at(point.position));
    return surface;
}
