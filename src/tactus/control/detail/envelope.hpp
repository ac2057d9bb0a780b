#pragma once

namespace tactus::control::detail {

/// The workload to plan for: the present one while it moves smoothly or in rare jumps, and a typical peak while it
/// flickers, since levels that fit only between the peaks would pump.
class Envelope {
public:
    /// `matters` is false while its changes hardly move the cost, as those of a workload near zero do not.
    double follow(double amount, double elapsed_seconds, bool matters);

private:
    double typical_peak(double amount, double elapsed_seconds);

    double last_ = 0, hold_seconds_ = 0, seconds_since_leap_ = 0;
    /// Two buckets make a sliding maximum.
    double older_ = 0, newer_ = 0, bucket_seconds_ = 0;
    /// Running means of the amount, and of powers of its excess over that.
    double mean_ = 0, squares_ = 0, cubes_ = 0;
};

}  // namespace tactus::control::detail
