#include <algorithm>
#include <utility>

#include <tactus/ui/detail/fonts.hpp>

namespace tactus::ui::detail {

bool Fonts::take(File& file) {
    if (file.version == file.bytes.version()) return false;
    file.version = file.bytes.version();
    // The assets have told of a file that is missing.
    if (file.bytes.state() != AssetState::ready) return false;
    const Result<FontId> added = source->add_font(file.bytes.share());
    if (added) {
        file.id = *added;
        file.bold_id = source->bold_of(*added);
    } else {
        log_.error("{}: {}", file.path, added.error().message);
    }
    return added.has_value();
}

bool Fonts::update() {
    if (!source) return false;
    const std::uint64_t latest = source->revision();
    bool changed = std::exchange(source_revision_, latest) != latest;
    for (File& file : files_) changed |= take(file);
    if (changed) ++revision;
    return changed;
}

void Fonts::offer(std::string_view path, bool bold) {
    if (path.empty()) return;
    auto file = std::ranges::find(files_, path, &File::path);
    if (file == files_.end()) {
        file = files_.insert(file, {std::string(path), assets_.bytes(path)});
        if (wait) assets_.wait(file->bytes);
        take(*file);
    }
    if (file->id) list_.push_back(bold ? file->bold_id : *file->id);
}

std::span<const FontId> Fonts::list(const Theme& theme, std::string_view font, bool bold) {
    list_.clear();
    offer(!font.empty() ? font : bold && !theme.bold_font.empty() ? theme.bold_font : theme.font, bold);
    list_.push_back(bold ? bold_font : regular_font);
    for (const std::string& fallback : theme.fallback_fonts) offer(fallback, bold);
    return list_;
}

}  // namespace tactus::ui::detail
