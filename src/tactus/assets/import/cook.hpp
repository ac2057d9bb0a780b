#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include <tactus/assets/import/import.hpp>

namespace tactus {

class Log;
class Workers;

struct CookSettings {
    Importers importers = standard_importers();
    /// Hears of each file that had to be cooked, the `number`th of `count`. Returning false stops the cooking.
    std::function<bool(std::string_view path, std::size_t number, std::size_t count)> progress;
    /// Without it, models and plain files take several times the room, and load a little sooner.
    bool deflate = true;
};

struct CookSummary {
    /// Entries that were cooked, and that were taken from the old pack.
    std::size_t cooked = 0, unchanged = 0;
    std::uint64_t pack_bytes = 0;
};

/// Makes `pack` hold all the files under `folder`, cooking only those whose content has changed. Each file that is
/// broken is logged, and then the whole fails. On any failure the old pack stays as it was.
Result<CookSummary> cook_pack(const std::filesystem::path& folder, const std::filesystem::path& pack, Workers& workers,
                              const Log& log, const CookSettings& settings = {});

}  // namespace tactus
