#pragma once

#include <memory>
#include <vector>

#include <tactus/core/type.hpp>

namespace tactus {

/// Owns at most one object of each type, at a stable address, and destroys the newest first.
class TypeMap {
public:
    TypeMap() = default;
    TypeMap(const TypeMap&) = delete;
    TypeMap& operator=(const TypeMap&) = delete;
    ~TypeMap();

    template <class T>
    T* find() const {
        return static_cast<T*>(find(type_index<T>()));
    }
    void* find(TypeIndex type) const { return type < objects_.size() ? objects_[type] : nullptr; }

    /// There must be no `T` yet.
    template <class T>
    T& insert(std::unique_ptr<T> object) {
        return own(object.release());
    }
    /// The same, without a unique_ptr to compile for each type.
    template <class T, class... Arguments>
    T& emplace(Arguments&&... arguments) {
        return own(new T(std::forward<Arguments>(arguments)...));
    }

    /// `find` no longer gives the object, but it lives on, since others may refer to it. Does nothing if there is none.
    void hide(TypeIndex type);
    /// Brings back the `T` that was hidden last, or gives null. There must be no other `T`.
    template <class T>
    T* reveal() {
        return static_cast<T*>(reveal(type_index<T>()));
    }
    void* reveal(TypeIndex type);
    /// Of those that are not hidden, oldest first.
    std::vector<TypeIndex> types() const;

private:
    using Owner = std::unique_ptr<void, void (*)(void*)>;
    void insert(TypeIndex type, Owner object);
    template <class T>
    T& own(T* object) {
        insert(type_index<T>(), {object, [](void* owned) { delete static_cast<T*>(owned); }});
        return *object;
    }

    std::vector<void*> objects_;
    std::vector<std::pair<TypeIndex, Owner>> owners_;
};

}  // namespace tactus
