#include <algorithm>
#include <cmath>

#include <tactus/ui/detail/pen.hpp>

namespace tactus::ui::detail {

void Pen::add(Quad quad, float reach) const {
    quad.colour = quad.colour.faded(opacity);
    quad.edge_colour = quad.edge_colour.faded(opacity);
    if (quad.area.empty() || quad.area.grown(reach).within(clip).empty()) return;
    if (quad.colour.a == 0 && quad.edge_colour.a == 0) return;
    const auto whole = [](float pixels) { return static_cast<std::int16_t>(pixels); };
    quad.clip = {whole(clip.min.x), whole(clip.min.y), whole(clip.max.x), whole(clip.max.y)};
    layer.quads.push_back(quad);
}

void Pen::box(Rect area, Colour colour, float radius, float border, Colour border_colour) const {
    add({.area = area,
         .colour = colour,
         .edge_colour = border_colour,
         .radius = radius > 0 ? radius : 0,
         .edge = border > 0 ? std::max(1.0F, std::round(border)) : 0});
}

void Pen::shadow(Rect area, Colour colour, float radius, float reach) const {
    if (!(reach > 0)) return;
    const float blur = reach * 0.75F;
    add({.area = area.moved({0, reach - blur}),
         .colour = colour,
         .radius = std::max(radius, blur),
         .edge = blur,
         .shape = Quad::shadow},
        blur);
}

void Pen::angle(Vec2 from, Vec2 corner, Vec2 to, float width, Colour colour) const {
    for (const Vec2 end : {from, to}) {
        const Rect area = Rect{glm::min(end, corner), glm::max(end, corner)}.grown(width);
        add({area, Rect{end, corner}.moved(-area.min), {}, colour, {}, width / 2, 0, Quad::stroke});
    }
}

void Pen::image(Rect area, const ImageSource& image, const Image& style, float radius) const {
    if (image.size.x == 0 || area.empty()) return;
    auto known = std::ranges::find(layer.images, image);
    if (known == layer.images.end()) known = layer.images.insert(known, image);
    const Vec2 density = image.size * glm::abs(style.region.size()) / area.size();
    // A little sharper than the exact level, which would blur an icon that is drawn at half its size or more.
    const float level = std::max(0.0F, std::log2(std::max(density.x, density.y)) - 0.5F);
    add({area,
         style.region,
         {},
         style.tint,
         {},
         radius > 0 ? radius : 0,
         level,
         Quad::first_image + static_cast<std::uint32_t>(known - layer.images.begin())});
}

void Pen::text(const TextBlock& block, Rect area, Align align, Colour colour, std::optional<float> outline) const {
    constexpr float largest_with_phases = 36;
    const int phases = block.size <= largest_with_phases ? Atlas::phases : 1;
    const Rect near = clip.grown(2 * block.line_height);
    float baseline = std::round(area.min.y) + block.baseline - block.line_height;
    for (const TextBlock::Line& row : block.lines) {
        baseline += block.line_height;
        if (baseline < near.min.y || baseline > near.max.y) continue;
        const bool right = (align == Align::end) != row.right_to_left;
        const float share = align == Align::centre ? 0.5F : right ? 1 : 0;
        const float left = std::round(area.min.x + (area.size().x - row.width) * share);
        for (const TextBlock::Glyph& glyph : std::span(block.glyphs).subspan(row.first, row.end - row.first)) {
            const float steps = std::round((left + glyph.x + glyph.offset.x) * static_cast<float>(phases));
            const float x = std::floor(steps / static_cast<float>(phases));
            if (glyph.space || x > near.max.x || x + glyph.advance < near.min.x) continue;
            const int phase = static_cast<int>(steps - x * static_cast<float>(phases));
            const Atlas::Entry entry = atlas.get(*glyphs, glyph.id, block.size, phase, outline);
            const Vec2 corner = Vec2(x, baseline + std::round(glyph.offset.y)) + Vec2(entry.left, entry.top);
            add({.area = {corner, corner + Vec2(entry.width, entry.height)},
                 .source = {Vec2(entry.x, entry.y)},
                 .colour = colour,
                 .shape = entry.coloured ? Quad::coloured_glyph : Quad::glyph});
        }
    }
}

void Pen::line(const TextBlock& block, Rect area, Align align, Colour colour) const {
    area.min.y = std::floor(area.centre().y - block.height() / 2);
    text(block, area, align, colour);
}

}  // namespace tactus::ui::detail
