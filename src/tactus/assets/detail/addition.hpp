#pragma once

#include <functional>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/importers.hpp>
#include <tactus/assets/model_data.hpp>
#include <tactus/core/clock.hpp>
#include <tactus/core/task.hpp>

namespace tactus::detail {

/// The finishing of what was given to `Assets::add`. It shares nothing with the service, which may therefore end first.
class AssetAddition final : public Task {
public:
    using Work = std::function<Result<AssetContents>()>;

    AssetAddition(Work work, Duration estimate) : cost(estimate), work_(std::move(work)) {}

    /// Roughly how long it takes.
    const Duration cost;
    /// What stands in if it fails, until it is done, and then the outcome.
    AssetContents contents;
    Result<> result;

private:
    void run() override;

    Work work_;
};

// These make the checks that are quick. The others are part of the work.
Result<std::shared_ptr<AssetAddition>> make_addition(ModelData model, std::string_view name, ModelPreparer prepare);
Result<std::shared_ptr<AssetAddition>> make_addition(ImageData image);
Result<std::shared_ptr<AssetAddition>> make_addition(SoundData sound);

}  // namespace tactus::detail
