fn shade(point: Point, given: Surface) -> Surface {
    let at = point.position * 5 + 1.3 * sin(point.position.yzx * 7 + view.seconds);
    let crack = 1 - smoothstep(0, 0.2, abs(dot(sin(at), cos(at.zxy))));

    var surface = given;
    surface.colour = vec3f(0.04);
    surface.roughness = 0.6;
    surface.emission = vec3f(9, 1.3, 0.1) * crack * crack;
    return surface;
}
