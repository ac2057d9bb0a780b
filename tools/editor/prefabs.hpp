// Scenes that are made to be instanced, and what an instance changes in one.
#pragma once

#include "document.hpp"

namespace tactus::editor {

/// Writes the selection to a new file among the assets, and puts an instance of that in its place. References to it and
/// from it still hold. An undo leaves the file.
Result<> make_prefab(Document& document, const std::filesystem::path& file);

/// One way in which an instance differs from its file.
struct Override {
    /// The id within the file, and empty for the instance's root.
    std::string part;
    /// A component or a key such as "name". It is empty for a part that has been deleted.
    std::string key;
    /// As JSON: the fields that differ, or null for what has been removed.
    std::string value;

    friend bool operator==(const Override&, const Override&) = default;
};

/// Of the root of an instance. Where it stands is not among them.
std::vector<Override> overrides_of(World& world, Entity instance);
Result<> revert(Document& document, Entity instance, std::span<const Override> overrides);
/// Writes them into the instance's file, so that all its instances have them. A reference out of the instance cannot
/// be.
Result<> apply_overrides(Document& document, Entity instance, std::span<const Override> overrides);

}  // namespace tactus::editor
