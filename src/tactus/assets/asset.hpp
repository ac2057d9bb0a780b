#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include <tactus/core/error.hpp>

namespace tactus {

enum class AssetState : std::uint8_t {
    loading,
    ready,
    /// It has never loaded, and holds a placeholder.
    failed,
};

namespace detail {
struct AssetContents {
    std::shared_ptr<const void> data;
    /// What the service's ModelPreparer made of it.
    std::shared_ptr<void> prepared;
};

class AssetAddition;
/// Blocks until it is finished.
const AssetContents& finished_contents(AssetAddition& addition);
/// Gives `loading`. A tick must not depend on how long a load takes, so the wall names one that is told this.
AssetState still_loading();

/// What handles can see of an asset. Only `Assets` writes to it.
struct AssetSlot {
    std::string path;
    AssetContents contents;
    std::uint64_t version = 0;
    std::uint32_t index = 0;
    AssetState state = AssetState::loading;
    Error::Kind failure = Error::Kind::other;
    /// The latest `add`, while it does not show yet, and the version that it will have.
    std::shared_ptr<AssetAddition> addition;
    std::uint64_t addition_version = 0;
};
}  // namespace detail

/// A counted handle that keeps a ModelData, ImageData, SoundData, string or Bytes loaded. What it shows changes only
/// in `Assets::update`, `wait` and `add`. It may outlive the service. All but `get` need a handle that is not null.
///
/// While what was given to `add` is being finished in the background, the state is `loading`, and reading the data
/// waits for it.
template <class T>
class Asset {
public:
    Asset() = default;

    /// Whether this refers to an asset at all, loaded or not.
    explicit operator bool() const { return slot_ != nullptr; }

    /// Null while it loads for the first time. Valid until the version changes.
    const T* get() const { return slot_ ? static_cast<const T*>(contents().data.get()) : nullptr; }
    const T* operator->() const { return get(); }
    const T& operator*() const { return *get(); }
    /// Keeps this version's data alive through a reload, for an upload that takes several frames.
    std::shared_ptr<const T> share() const { return std::static_pointer_cast<const T>(contents().data); }
    /// What the service's ModelPreparer made of this version, or null.
    const std::shared_ptr<void>& prepared() const { return contents().prepared; }

    AssetState state() const {
        return adding() || slot_->state == AssetState::loading ? detail::still_loading() : slot_->state;
    }
    /// While the state is `failed`: whether its file is missing, unreadable or damaged.
    Error::Kind failure() const { return slot_->failure; }
    /// 0 while a file first loads. It rises whenever the data changes, and no two assets of a service ever share one.
    std::uint64_t version() const { return adding() ? slot_->addition_version : slot_->version; }
    /// A small number for indexing tables. Another asset may take it once this one is released.
    std::uint32_t index() const { return slot_->index; }
    /// In its canonical spelling.
    const std::string& path() const { return slot_->path; }

    /// A handle for code that runs in every frame. It never waits for an `add`: until that is finished it shows the
    /// version before, or nothing.
    [[nodiscard]] Asset without_waiting() const {
        Asset other = *this;
        other.waits_ = false;
        return other;
    }

    friend bool operator==(const Asset& one, const Asset& other) { return one.slot_ == other.slot_; }

private:
    friend class Assets;
    explicit Asset(std::shared_ptr<detail::AssetSlot> slot) : slot_(std::move(slot)) {}

    bool adding() const { return waits_ && slot_->addition; }
    const detail::AssetContents& contents() const {
        return adding() ? detail::finished_contents(*slot_->addition) : slot_->contents;
    }

    std::shared_ptr<detail::AssetSlot> slot_;
    bool waits_ = true;
};

}  // namespace tactus
