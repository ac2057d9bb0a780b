#pragma once

#include <memory>
#include <span>

#include <tactus/core/math.hpp>

namespace tactus::bench {

struct Crate {
    Vec3 position;
    Quat rotation;
};

/// Unit crates on a floor, in Jolt alone: its own thread pool, no listener, and nothing read back.
/// Jolt's types must have been registered, which an engine with a body has done.
class BareJolt {
public:
    BareJolt(std::span<const Crate> crates, Vec3 floor_size, unsigned threads);
    ~BareJolt();

    void step();
    double sum_of_heights() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::bench
