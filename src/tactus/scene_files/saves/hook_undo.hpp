#pragma once

#include <tactus/scene_files/reading/stage.hpp>
#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

/// Hooks run for a loaded game's entities as they do for new ones. The file has the outcome of their first run already,
/// so this takes back what they do to saved state. After a patch, it spares what the file says nothing of.
class HookUndo {
public:
    /// Once the stage is bound, and before it is placed. It borrows the stage and the handles.
    HookUndo(const Stage& stage, std::span<const Entity> handles, bool patched);

    /// Once the hooks have run. `source` has the world itself, and the loaded game's roster.
    void apply(World& world, const WriteSource& source);

private:
    struct Stored {
        /// Null for a resource.
        Entity entity;
        const ComponentType* type;
        void* (*find_resource)(World&);
        const void* value;
    };

    void remember(Stored stored);
    void undo_spawns(World& world, const WriteSource& source) const;
    void undo_additions(World& world, const Catalogue& catalogue) const;
    void undo_writes(World& world, const Roster& roster) const;

    const Stage& stage_;
    std::span<const Entity> handles_;
    bool patched_;
    Values copies_;
    std::vector<Stored> stored_;
};

}  // namespace tactus::scene_file
