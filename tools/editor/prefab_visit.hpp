#pragma once

#include <tactus/ecs/snapshot.hpp>

#include "document.hpp"

namespace tactus::editor {

/// What stands in for the outer scene's entities while a prefab is edited in place. It cannot be picked.
struct Backdrop {};

/// A scene that has been put aside, with its history, so that one of its prefabs can be edited where an instance is.
class PrefabVisit {
public:
    /// The document becomes the prefab's.
    static Result<PrefabVisit> begin(Document& document, Entity instance, const std::filesystem::path& journal_folder);
    /// It becomes the outer scene's again, in which all that was saved to the prefab is one step to undo.
    Result<> end(Document& document);

    const Document& outer() const { return outer_; }
    /// From the outer scene's space to the prefab's.
    Affine into_prefab;

private:
    PrefabVisit(Snapshot world, Document outer) : world_(std::move(world)), outer_(std::move(outer)) {}

    Snapshot world_;
    Document outer_;
    std::string path_, bytes_;
};

}  // namespace tactus::editor
