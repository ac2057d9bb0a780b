#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace tactus {

enum class AssetState : std::uint8_t {
    loading,
    ready,
    /// It has never loaded, and holds a placeholder.
    failed,
};

namespace detail {
/// What handles can see of an asset. Only `Assets` writes to it.
struct AssetSlot {
    std::string path;
    std::shared_ptr<const void> data;
    std::uint64_t version = 0;
    std::uint32_t index = 0;
    AssetState state = AssetState::loading;
};
}  // namespace detail

/// A counted handle that keeps a ModelData, ImageData, SoundData, string or Bytes loaded. What it shows changes only
/// in `Assets::update`, `wait` and `add`. It may outlive the service. All but `get` need a handle that is not null.
template <class T>
class Asset {
public:
    Asset() = default;

    /// Whether this refers to an asset at all, loaded or not.
    explicit operator bool() const { return slot_ != nullptr; }

    /// Null while it loads for the first time. Valid until the version changes.
    const T* get() const { return slot_ ? static_cast<const T*>(slot_->data.get()) : nullptr; }
    const T* operator->() const { return get(); }
    const T& operator*() const { return *get(); }
    /// Keeps this version's data alive through a reload, for an upload that takes several frames.
    std::shared_ptr<const T> share() const { return std::static_pointer_cast<const T>(slot_->data); }

    AssetState state() const { return slot_->state; }
    /// 0 while loading. It rises whenever the data changes, and no two assets of a service ever share one.
    std::uint64_t version() const { return slot_->version; }
    /// A small number for indexing tables. Another asset may take it once this one is released.
    std::uint32_t index() const { return slot_->index; }
    /// In its plainest spelling.
    const std::string& path() const { return slot_->path; }

    friend bool operator==(const Asset&, const Asset&) = default;

private:
    friend class Assets;
    explicit Asset(std::shared_ptr<detail::AssetSlot> slot) : slot_(std::move(slot)) {}

    std::shared_ptr<detail::AssetSlot> slot_;
};

}  // namespace tactus
