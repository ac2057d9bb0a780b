#pragma once

#include <cstring>

#include <tactus/ecs/component.hpp>

namespace tactus::editor {

/// A copy of a component to change, so that the world gets only values that its hooks have seen.
class Draft {
public:
    /// The type is `copyable`.
    Draft(const ComponentType& type, const void* value)
        : type_(type), value_(::operator new(type.size, std::align_val_t{type.alignment})) {
        if (type.copy) {
            type.copy(value_, value);
        } else {
            std::memcpy(value_, value, type.size);
        }
    }
    Draft(const Draft&) = delete;
    ~Draft() {
        if (type_.destroy) type_.destroy(value_);
        ::operator delete(value_, std::align_val_t{type_.alignment});
    }

    void* get() const { return value_; }

private:
    const ComponentType& type_;
    void* value_;
};

}  // namespace tactus::editor
