#include <tactus/render/detail/named_images.hpp>

namespace tactus::render {

void NamedImages::want(Assets& assets, std::string_view path, ColourSpace space) {
    if (path.empty()) return;
    auto& entries = entries_[std::to_underlying(space)];
    auto known = entries.find(path);
    if (known == entries.end()) known = entries.emplace(path, Entry{assets.image(path, space).without_waiting()}).first;
    known->second.idle_frames = 0;
}

std::uint32_t NamedImages::update(gpu::UploadBudget& budget, std::uint32_t linger_frames) {
    std::uint32_t pending = 0;
    for (auto& entries : entries_) {
        std::erase_if(entries, [&](const auto& named) { return named.second.idle_frames > linger_frames; });
        for (auto& [path, entry] : entries) {
            entry.image.follow(device_, entry.asset, budget);
            pending += entry.image.pending() && entry.idle_frames == 0 ? 1 : 0;
            ++entry.idle_frames;
        }
    }
    return pending;
}

const NamedImages::Entry* NamedImages::find(std::string_view path, ColourSpace space) const {
    const auto& entries = entries_[std::to_underlying(space)];
    const auto known = entries.find(path);
    return known != entries.end() && known->second.image.texture() ? &known->second : nullptr;
}

}  // namespace tactus::render
