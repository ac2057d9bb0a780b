#pragma once

#include <tactus/assets/detail/files.hpp>
#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/import/detail/pack_encoders.hpp>

namespace tactus::importer {

/// An entry of a pack, with its pieces still apart.
struct CookedFile {
    Pack::Entry entry;
    std::vector<CookedPiece> pieces;
    std::vector<std::string> notes;
};

/// The error does not name the file.
Result<CookedFile> cook_file(const detail::AssetRoot& root, const std::string& path, const CookSettings& settings);

/// Whether cooking the entry again would give what `pack` holds, undamaged.
bool is_current(const detail::AssetRoot& root, const Pack& pack, const Pack::Entry& entry);

}  // namespace tactus::importer
