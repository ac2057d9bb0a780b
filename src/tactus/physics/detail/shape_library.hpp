#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include <tactus/core/services.hpp>
#include <tactus/physics/detail/shape_weight.hpp>

namespace tactus::physics {

/// One checked copy of each shape in use, with its models' points filled in. Any thread may ask.
class ShapeLibrary {
public:
    explicit ShapeLibrary(const Services& services) : services_(services) {}

    /// It waits for models to load. Equal shapes give the same pointer, without allocating.
    Result<std::shared_ptr<const Shape>> resolve(const Shape& shape, std::string_view own_model);

private:
    struct Known {
        Shape source;
        std::string own_model;
        std::shared_ptr<const Shape> resolved;
    };
    Result<> fill_in(Shape& shape, std::string_view own_model) const;

    const Services& services_;
    std::mutex mutex_;
    std::unordered_multimap<std::uint64_t, Known> known_;
    std::size_t weight_ = 0, purge_at_ = spare_weight;
};

}  // namespace tactus::physics
