#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <tactus/assets/detail/files.hpp>
#include <tactus/assets/importers.hpp>
#include <tactus/core/task.hpp>

namespace tactus::detail {

enum class AssetKind : std::uint8_t {
    model,
    srgb_image,
    linear_image,
    high_range_image,
    text,
    bytes,
    sound,
    streamed_sound
};
inline constexpr std::size_t asset_kinds = 8;

/// The kinds of image are in the order of the colour spaces.
constexpr AssetKind image_kind(ColourSpace space) {
    return static_cast<AssetKind>(std::to_underlying(AssetKind::srgb_image) + std::to_underlying(space));
}
constexpr bool is_sound(AssetKind kind) { return kind == AssetKind::sound || kind == AssetKind::streamed_sound; }

/// One reading of one asset. It shares nothing with the service, which may therefore end first.
class AssetLoad final : public Task, ImportSource {
public:
    AssetLoad(AssetRoot root, Importers importers, AssetKind kind, std::string path, ModelPreparer prepare)
        : root_(std::move(root)),
          importers_(importers),
          kind_(kind),
          path_(std::move(path)),
          prepare_(std::move(prepare)) {}

    // These are for after it is done.
    Result<std::shared_ptr<const void>> result;
    std::shared_ptr<void> prepared;
    std::vector<std::string> notes;
    /// Every file that it read or missed, as it was just before.
    std::vector<StampedFile> files;

private:
    void run() override;
    Result<std::shared_ptr<const void>> import();
    Result<std::shared_ptr<const void>> unpack() const;
    ColourSpace space() const {
        return static_cast<ColourSpace>(std::to_underlying(kind_) - std::to_underlying(AssetKind::srgb_image));
    }
    Result<Bytes> read(std::string_view path);
    Result<Bytes> read_beside(std::string_view relative_path) override;
    void note(std::string message) override { notes.push_back(std::move(message)); }

    AssetRoot root_;
    Importers importers_;
    AssetKind kind_;
    std::string path_;
    ModelPreparer prepare_;
};

}  // namespace tactus::detail
