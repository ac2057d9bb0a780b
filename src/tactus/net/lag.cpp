#include <map>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/net/link.hpp>

namespace tactus::net {
namespace {

/// One direction of a lagging link.
class DelayLine {
public:
    DelayLine(const Lag& lag, std::uint64_t seed) : lag_(lag), seed_(seed) {}

    void put(Link::Arrival item, Duration now) {
        const bool lost = chance() < lag_.loss;
        if (lost && item.channel == Channel::datagrams) return;
        Duration due = now + lag_.round_trip / 2 + from_seconds(to_seconds(lag_.jitter) * (chance() - 0.5));
        if (item.channel == Channel::stream)
            due = last_on_stream_ = std::max(last_on_stream_, due + (lost ? lag_.round_trip : Duration{}));
        items_.emplace(due, std::move(item));
    }

    void take(Duration now, FunctionRef<void(Link::Arrival&&)> receive) {
        while (lag_.loss < 1 && !items_.empty() && items_.begin()->first <= now) {
            auto item = items_.extract(items_.begin());
            item.mapped().age = now - item.key();
            receive(std::move(item.mapped()));
        }
    }

    bool empty() const { return items_.empty(); }

private:
    double chance() { return static_cast<double>(scramble(seed_ += golden_step) >> 11) * 0x1p-53; }

    const Lag& lag_;
    std::uint64_t seed_;
    std::multimap<Duration, Link::Arrival> items_;
    Duration last_on_stream_{};
};

class LaggingLink final : public Link {
public:
    LaggingLink(std::unique_ptr<Link> link, const Lag& lag, const Clock& clock, std::uint64_t seed)
        : link_(std::move(link)), clock_(clock), out_(lag, scramble(seed)), in_(lag, scramble(~seed)) {}
    ~LaggingLink() override { send_due(Duration::max()); }

    void send(Channel channel, std::string bytes) override {
        out_.put({channel, std::move(bytes)}, clock_.now());
        send_due(clock_.now());
    }

    bool open_datagrams(std::uint16_t port) override { return link_->open_datagrams(port); }

    std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) override {
        const Duration now = clock_.now();
        send_due(now);
        const std::optional<std::string> end = link_->poll([&](Arrival item) {
            const Duration came = now - item.age;
            in_.put(std::move(item), came);
        });
        in_.take(now, receive);
        return in_.empty() ? end : std::nullopt;
    }

private:
    void send_due(Duration now) {
        out_.take(now, [&](Arrival item) { link_->send(item.channel, std::move(item.bytes)); });
    }

    std::unique_ptr<Link> link_;
    const Clock& clock_;
    DelayLine out_, in_;
};

}  // namespace

std::unique_ptr<Link> with_lag(std::unique_ptr<Link> link, const Lag& lag, const Clock& clock, std::uint64_t seed) {
    return std::make_unique<LaggingLink>(std::move(link), lag, clock, seed);
}

}  // namespace tactus::net
