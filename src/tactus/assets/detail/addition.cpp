#include <exception>
#include <new>

#include <tactus/assets/detail/addition.hpp>
#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {
namespace {

// Rough times, which only decide whether the caller or the background does the work.
constexpr Duration time_per_vertex{600}, time_per_index{300}, time_per_node{200};
constexpr Duration time_per_pixel_byte{2}, time_per_number{1};

/// The most that the caller scans for bad values. Each takes about a millisecond.
constexpr std::size_t most_scanned_vertices = 1 << 17, most_scanned_indices = 1 << 21, most_scanned_samples = 1 << 20;

Duration time_for(std::size_t count, Duration each) { return each * static_cast<Duration::rep>(count); }

}  // namespace

void AssetAddition::run() {
    try {
        result = work_().transform([&](AssetContents made) { contents = std::move(made); });
    } catch (const std::bad_alloc&) {
        result = fail("there is not enough memory to finish it");
    } catch (const std::exception& exception) {
        result = fail("{}", exception.what());
    }
    work_ = nullptr;
}

const AssetContents& finished_contents(AssetAddition& addition) {
    addition.run_or_wait();
    return addition.contents;
}

Result<std::shared_ptr<AssetAddition>> make_addition(ModelData model, std::string_view name, ModelPreparer prepare) {
    std::size_t vertices = 0, indices = 0;
    for (const PrimitiveData& primitive : model.primitives) {
        vertices += primitive.vertices.size();
        indices += primitive.indices.size();
    }
    Duration cost = time_for(vertices, time_per_vertex) + time_for(indices, time_per_index) +
                    time_for(model.nodes.size(), time_per_node);
    for (const AnimationData& animation : model.animations) cost += time_for(animation.channels.size(), time_per_node);

    add_default_node(model);
    const ModelScans scans{vertices <= most_scanned_vertices, indices <= most_scanned_indices};
    if (Result<> checked = check_model(model, scans); !checked) return std::unexpected(checked.error());
    for (std::size_t i = 0; i < model.images.size(); ++i) {
        const Result<> checked = check_image(model.images[i]);
        if (!checked) return fail("images[{}]: {}", i, checked.error().message);
        cost += time_for(model.images[i].pixels.size(), time_per_pixel_byte);
    }
    const auto finish = [data = std::make_shared<ModelData>(std::move(model)), name = std::string(name),
                         prepare = std::move(prepare)] {
        return finish_model(*data).transform(
            [&] { return AssetContents{data, prepare ? prepare(data, name) : nullptr}; });
    };
    return std::make_shared<AssetAddition>(finish, cost);
}

Result<std::shared_ptr<AssetAddition>> make_addition(ImageData image) {
    if (Result<> checked = check_image(image); !checked) return std::unexpected(checked.error());
    const Duration cost = time_for(image.pixels.size(), time_per_pixel_byte);
    const auto finish = [data = std::make_shared<ImageData>(std::move(image))] {
        return finish_image(*data).transform([&] { return AssetContents{data}; });
    };
    return std::make_shared<AssetAddition>(finish, cost);
}

Result<std::shared_ptr<AssetAddition>> make_addition(SoundData sound) {
    const bool scanned = sound.samples.size() <= most_scanned_samples;
    const Result<> checked = scanned ? check_sound(sound) : check_sound_format(sound);
    if (!checked) return std::unexpected(checked.error());
    const Duration cost = scanned ? Duration{} : time_for(sound.samples.size(), time_per_number);
    const auto finish = [data = std::make_shared<SoundData>(std::move(sound)), scanned] {
        return (scanned ? Result<>() : check_sound(*data)).transform([&] { return AssetContents{data}; });
    };
    return std::make_shared<AssetAddition>(finish, cost);
}

}  // namespace tactus::detail
