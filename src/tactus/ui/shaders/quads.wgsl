// Every piece of UI is one instance of a quad. Colours blend as sRGB codes, which is what designers' tools do.
@group(0) @binding(0) var<uniform> screen: vec2f;
@group(0) @binding(1) var smoothing: sampler;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(1) @binding(0) var image_0: texture_2d<f32>;
@group(1) @binding(1) var image_1: texture_2d<f32>;
@group(1) @binding(2) var image_2: texture_2d<f32>;
@group(1) @binding(3) var image_3: texture_2d<f32>;
@group(1) @binding(4) var scene_depth: texture_depth_2d;

// As Quad::Shape.
const glyph = 1u;
const stroke = 2u;
const shadow = 3u;
const coloured_glyph = 4u;
const first_image = 5u;

struct Piece {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) area: vec4f,
    @location(1) @interpolate(flat) source: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) edge_colour: vec4f,
    // The corners' radius, and the width of the border or the blur.
    @location(4) @interpolate(flat) edge: vec2f,
    @location(5) @interpolate(flat) shape: u32,
}

fn premultiplied(colour: vec4f) -> vec4f {
    return vec4f(colour.rgb * colour.a, colour.a);
}

// The share of 5 by 5 samples around a label's point that nothing hides. With most of them, it shows in full.
fn visibility(probe: vec4f) -> f32 {
    if probe.w == 0 {
        return 1;
    }
    var open = 0.0;
    for (var index = 0; index < 25; index++) {
        let pixel = probe.xy + vec2f(vec2i(index % 5, index / 5) - 2) * probe.w;
        open += f32(textureLoad(scene_depth, vec2i(pixel), 0) <= probe.z);
    }
    return saturate(open / 15);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) area: vec4f, @location(1) source: vec4f,
          @location(2) clip: vec4i, @location(3) colour: vec4f, @location(4) edge_colour: vec4f,
          @location(5) edge: vec2f, @location(6) shape: u32, @location(7) probe: vec4f) -> Piece {
    let shown = visibility(probe);
    let reach = select(0, edge.y, shape == shadow);
    let corner = select(floor(area.xy - reach), ceil(area.zw + reach), vec2((index & 1) != 0, (index & 2) != 0));
    // Clipping the geometry lets any number of scrolling lists share a draw.
    let pixel = clamp(corner, vec2f(clip.xy), vec2f(clip.zw));
    return Piece(vec4f(pixel / screen * vec2f(2, -2) + vec2f(-1, 1), 0, 1), area, source, premultiplied(colour) * shown,
                 premultiplied(edge_colour) * shown, edge, shape);
}

fn sample_image(slot: u32, uv: vec2f, level: f32) -> vec4f {
    switch slot {
        case 0u: { return textureSampleLevel(image_0, smoothing, uv, level); }
        case 1u: { return textureSampleLevel(image_1, smoothing, uv, level); }
        case 2u: { return textureSampleLevel(image_2, smoothing, uv, level); }
        default: { return textureSampleLevel(image_3, smoothing, uv, level); }
    }
}

@fragment
fn fragment(piece: Piece) -> @location(0) vec4f {
    let at = piece.pixel.xy - piece.area.xy;
    if piece.shape == glyph {
        return piece.colour * textureLoad(atlas, vec2i(piece.source.xy + at), 0).r;
    }
    if piece.shape == coloured_glyph {
        let first = vec2i(piece.source.xy) + vec2i(at) * vec2i(4, 1);
        return piece.colour.a * vec4f(textureLoad(atlas, first, 0).r, textureLoad(atlas, first + vec2i(1, 0), 0).r,
                                      textureLoad(atlas, first + vec2i(2, 0), 0).r,
                                      textureLoad(atlas, first + vec2i(3, 0), 0).r);
    }
    if piece.shape == stroke {
        let along = piece.source.zw - piece.source.xy;
        let from_start = at - piece.source.xy;
        let away = length(from_start - along * saturate(dot(from_start, along) / dot(along, along)));
        return piece.colour * saturate(piece.edge.x + 0.5 - away);
    }
    let half = (piece.area.zw - piece.area.xy) / 2;
    let radius = min(piece.edge.x, min(half.x, half.y));
    let beyond = abs(at - half) - half + radius;
    let outside = length(max(beyond, vec2f(0))) + min(max(beyond.x, beyond.y), 0) - radius;
    if piece.shape == shadow {
        let fade = 1 - smoothstep(-piece.edge.y, piece.edge.y, outside);
        return piece.colour * fade;
    }
    let cover = saturate(0.5 - outside);
    if piece.shape >= first_image {
        // For an image, the second edge number is its mip level.
        let uv = mix(piece.source.xy, piece.source.zw, at / (2 * half));
        return piece.colour * cover * sample_image(piece.shape - first_image, uv, piece.edge.y);
    }
    // The border goes over the fill before the edge is smoothed, or the fill would show as a fringe around it.
    let inner = saturate(0.5 - outside - piece.edge.y);
    return piece.colour * inner + (piece.edge_colour + piece.colour * (1 - piece.edge_colour.a)) * (cover - inner);
}
