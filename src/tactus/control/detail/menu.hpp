#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <tactus/control/knob.hpp>

namespace tactus::control::detail {

inline double square(double x) { return x * x; }

enum Resource { cpu, gpu, memory };
inline constexpr int processors = 2, resources = 3;

/// An amount of each resource: milliseconds, milliseconds and bytes.
struct Usage {
    std::array<double, resources> of{};

    double& operator[](int resource) { return of[resource]; }
    double operator[](int resource) const { return of[resource]; }
    Usage operator+(const Usage& o) const { return {{of[0] + o[0], of[1] + o[1], of[2] + o[2]}}; }
    Usage operator-(const Usage& o) const { return {{of[0] - o[0], of[1] - o[1], of[2] - o[2]}}; }
    Usage operator*(double scale) const { return {{of[0] * scale, of[1] * scale, of[2] * scale}}; }
    Usage& operator+=(const Usage& o) { return *this = *this + o; }
    double dot(const Usage& o) const { return of[0] * o[0] + of[1] * o[1] + of[2] * o[2]; }
    bool within(const Usage& o) const { return of[0] <= o[0] && of[1] <= o[1] && of[2] <= o[2]; }
    /// Multiplies each processor's time by its factor.
    Usage times(const Usage& factors) const { return {{of[cpu] * factors[cpu], of[gpu] * factors[gpu], of[memory]}}; }
    /// The two processors overlap.
    double longest_ms() const { return of[cpu] > of[gpu] ? of[cpu] : of[gpu]; }
    /// On shared cores all time counts as the CPU's.
    Usage folded(bool shared_cores) const { return shared_cores ? Usage{{of[cpu] + of[gpu], 0, of[memory]}} : *this; }

    static Usage from(const Cost& cost) { return {{cost.cpu_ms, cost.gpu_ms, 0}}; }
};

inline Usage larger(const Usage& a, const Usage& b) {
    return {{a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1], a[2] > b[2] ? a[2] : b[2]}};
}
inline Usage smaller(const Usage& a, const Usage& b) {
    return {{a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1], a[2] < b[2] ? a[2] : b[2]}};
}

/// A set of one knob's levels, which a `for` loop visits in order.
struct LevelSet {
    std::uint32_t bits = 0;

    static LevelSet only(int level) { return {1U << level}; }
    static LevelSet range(int first, int last) { return {(~0U << first) & (~0U >> (max_levels - 1 - last))}; }
    bool has(int level) const { return (bits >> level & 1) != 0; }
    /// The member closest to `level`; the lower of two.
    int nearest(int level) const;

    int operator*() const { return std::countr_zero(bits); }
    void operator++() { bits &= bits - 1; }
    bool operator==(const LevelSet&) const = default;
    LevelSet begin() const { return *this; }
    static LevelSet end() { return {}; }
};

using Levels = std::array<int, max_knobs>;

/// One level with a price on it. It uses `own`, plus `coupled` times the `factor` of its row's scaler.
struct Option {
    Usage own, coupled;
    double value = 0, factor = 1;
};

/// One knob's options.
struct Row {
    std::array<Option, max_levels> options;
    /// Never empty.
    LevelSet allowed{1};
    /// The row whose level scales this one's, or -1.
    int scaler = -1;
};

/// A multiple-choice knapsack: one option is taken from each row.
using Menu = std::span<const Row>;

inline double coupling_factor(Menu menu, const Levels& levels, int row) {
    const int scaler = menu[row].scaler;
    return scaler < 0 ? 1 : menu[scaler].options[levels[scaler]].factor;
}

Usage total_usage(Menu menu, const Levels& levels);
double total_value(Menu menu, const Levels& levels);

/// The allowed options that are easiest on whichever resources are scarcest.
Levels cheapest(Menu menu, const Usage& capacity);

}  // namespace tactus::control::detail
