#include <algorithm>
#include <cmath>

#include <tactus/control/detail/view_memory.hpp>

namespace tactus::control::detail {

void ViewMemory::follow(CostFilter& filter, const CostFilter::Point& point) {
    using namespace tuning::workload;
    Workload scale = larger(point.workload, last_.workload);
    for (const View& view : views_) scale = larger(scale, view.point.workload);
    if (difference(point.workload, last_.workload, scale) > cut) {
        if (frames_in_view_ >= settled_frames && filter.is_informative(last_.level)) {
            std::erase_if(views_, [&](const View& view) {
                return difference(view.point.workload, last_.workload, scale) < same_view;
            });
            if (std::ssize(views_) == remembered_views) views_.erase(views_.begin());
            views_.push_back({last_, filter.estimate(last_).ms});
        }
        Curve curve{.measured = last_.workload};
        publish(filter, curve);
        if (const Curve::View* view = curve.view_of(point.workload)) filter.shift(std::log(view->ratio));
        frames_in_view_ = 0;
    }
    last_ = point;
    frames_in_view_ = std::min(frames_in_view_ + 1, settled_frames);
}

void ViewMemory::shift(double log_factor) {
    for (View& view : views_) view.ms *= std::exp(log_factor);
}

void ViewMemory::publish(const CostFilter& filter, Curve& curve) const {
    curve.view_count = int(views_.size());
    std::ranges::transform(views_, curve.views.begin(), [&](const View& view) {
        return Curve::View{view.point.workload, view.ms / filter.estimate(view.point).ms};
    });
}

}  // namespace tactus::control::detail
