#include <tactus/core/exact.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::ui {

Vec3 Colour::linear() const {
    const auto decode = [](std::uint8_t code) {
        const float share = static_cast<float>(code) / 255;
        return share <= 0.04045F ? share / 12.92F : exact::pow((share + 0.055F) / 1.055F, 2.4F);
    };
    return {decode(r), decode(g), decode(b)};
}

}  // namespace tactus::ui
