// Giving back the pages that despawning has thinned or emptied, a little in each frame.
#include <algorithm>

#include <tactus/ecs/detail/storage.hpp>

namespace tactus::detail {
namespace {

/// Some slack is kept, so that entities that come and go in bursts do not make pages do the same.
bool has_surplus(const Archetype& archetype) {
    const std::size_t needed = (archetype.entities + archetype.capacity - 1) / archetype.capacity;
    return archetype.pages.size() > needed + needed / 8 + 1;
}

}  // namespace

void Storage::maintain(std::uint32_t most_rows_moved, std::uint32_t most_pages_released) {
    constexpr std::size_t most_archetypes_examined = 32;
    forget_abandoned_watchers();
    for (std::size_t examined = 0; examined < std::min(most_archetypes_examined, archetypes_.size()); ++examined) {
        if (next_maintained_ >= archetypes_.size()) next_maintained_ = 0;
        Archetype& archetype = *archetypes_[next_maintained_];
        while (has_surplus(archetype)) {
            if (most_pages_released == 0) return;
            const auto open_pages = [&] { return std::span(archetype.pages).subspan(archetype.full_pages); };
            const auto rows_in = [&](std::uint32_t index) { return pages_[index].size; };
            // The last page of a simulated archetype with a surplus is empty, so no simulated row moves.
            const std::uint32_t thinnest =
                archetype.simulated ? archetype.pages.back() : std::ranges::min(open_pages(), {}, rows_in);
            swap_pages(archetype, pages_[thinnest].position, static_cast<std::uint32_t>(archetype.pages.size() - 1));
            for (std::uint32_t filled = ChangeList::none; rows_in(thinnest) != 0; --most_rows_moved) {
                if (most_rows_moved == 0) return;
                if (filled != archetype.full_pages) {
                    filled = archetype.full_pages;
                    const std::uint32_t fullest =
                        std::ranges::max(open_pages().first(open_pages().size() - 1), {}, rows_in);
                    swap_pages(archetype, pages_[fullest].position, filled);
                }
                const Location last = Location::of(thinnest, rows_in(thinnest) - 1);
                move(pages_[thinnest].entities()[last.row()], last, archetype, nullptr);
            }
            release_page(archetype, thinnest);
            --most_pages_released;
        }
        ++next_maintained_;
    }
}

}  // namespace tactus::detail
