#pragma once

#include "../workspace.hpp"

namespace tactus::editor {

/// Widgets for any reflected value. Each function returns whether the user has changed it.
class FieldEditor {
public:
    explicit FieldEditor(Workspace& workspace) : space_(workspace) {}

    /// A line for each field of a record, or of a type that is converted to one.
    bool edit_fields(const Description& type, void* value);

private:
    bool edit(std::string_view label, const Description& type, void* value, Hint hint);
    bool edit_list(std::string_view label, const Description& type, void* value, Hint hint);
    bool edit_variant(std::string_view label, const Description& type, void* value, Hint hint);
    bool edit_rotation(Quat& rotation);
    bool edit_path(std::string& path, Hint::Meaning kind);
    bool edit_layers(std::uint32_t& bits, Hint::Meaning kind);
    bool edit_entity(Entity& entity);

    Workspace& space_;
    /// What is being typed: a search, or the name of a layer.
    std::string wanted_;
    /// The angles that the last edited rotation was made from, since several sets give the same one.
    Quat rotation_{1, 0, 0, 0};
    Vec3 degrees_{0};
};

}  // namespace tactus::editor
