#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include <tactus/assets/detail/files.hpp>
#include <tactus/assets/importers.hpp>

namespace tactus::detail {

enum class AssetKind : std::uint8_t { model, srgb_image, linear_image, text, bytes, sound, streamed_sound };
inline constexpr std::size_t asset_kinds = 7;

constexpr bool is_sound(AssetKind kind) { return kind == AssetKind::sound || kind == AssetKind::streamed_sound; }

/// One reading of one asset. It shares nothing with the service, which may therefore end first.
class AssetLoad final : ImportSource {
public:
    AssetLoad(AssetRoot root, Importers importers, AssetKind kind, std::string path)
        : root_(std::move(root)), importers_(importers), kind_(kind), path_(std::move(path)) {}

    /// Does the work, unless another thread has taken it.
    void try_run();
    /// Does the work, or waits for the thread that has taken it.
    void run_or_wait();
    /// Keeps it from starting. Nobody may wait for it afterwards.
    void cancel() { taken_ = true; }
    bool done() const { return done_; }

    // These are for after it is done.
    Result<std::shared_ptr<const void>> result;
    std::vector<std::string> notes;
    /// Every file that it read or missed, as it was just before.
    std::vector<StampedFile> files;

private:
    Result<std::shared_ptr<const void>> import();
    Result<std::shared_ptr<const void>> unpack() const;
    ColourSpace space() const { return kind_ == AssetKind::srgb_image ? ColourSpace::srgb : ColourSpace::linear; }
    Result<Bytes> read(std::string_view path);
    Result<Bytes> read_beside(std::string_view relative_path) override;
    void note(std::string message) override { notes.push_back(std::move(message)); }

    AssetRoot root_;
    Importers importers_;
    AssetKind kind_;
    std::string path_;
    std::atomic<bool> taken_{false}, done_{false};
};

}  // namespace tactus::detail
