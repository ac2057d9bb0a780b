#include <tactus/app/watch.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/write_queue.hpp>
#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/scene_files/live/handover.hpp>
#include <tactus/scene_files/scenes.hpp>
#ifdef TACTUS_UI
#include <tactus/ui/ui.hpp>
#endif

namespace tactus {
namespace {

struct WatchState {
    /// Empty with no window on a desktop.
    std::vector<int> placement;
    std::string host, handover;
    TACTUS_FIELDS(WatchState, placement, host, handover)
};

class FolderWatch final : public Watch {
public:
    explicit FolderWatch(Settings& settings)
        : folder_(settings.watch_folder),
          hosted_(settings.wrap_window != nullptr),
          // These have their own ways of getting to a moment.
          resumes_(settings.record.empty() && settings.replay.empty() && settings.online.room.empty() &&
                   settings.online.players == 0) {
        const Result<std::string> bytes = read_file(folder_ / "state", most_state_bytes);
        if (!bytes) return;
        try {
            inherited_ = detail::from_bytes<WatchState>(*bytes);
        } catch (const detail::DamagedBytes& damage) {
            tell(text("{}: it is damaged: {}", (folder_ / "state").string(), damage.what()));
        }
        host_state = std::move(inherited_.host);
        if (const std::vector<int>& place = inherited_.placement; place.size() == 6)
            settings.window.placement = {place[0], place[1], place[2], place[3], place[4] != 0, place[5] != 0};
    }

    void before_setup(World& world) override {
        world_ = &world;
        handover_.emplace(world, std::exchange(inherited_.handover, {}));
    }

    void after_setup() override {
        handover_->note_setup();
        if (!hosted_) resume();
    }

    void resume() override {
        const Result<> resumed = resumes_ ? handover_->resume() : Result<>{};
        if (resumed) return;
        tell("The game starts afresh: " + resumed.error().message);
        world_->resource<Log>().warning("{}", notice_);
    }

    void end_frame() override {
        const Instant now = std::chrono::steady_clock::now();
        if (now < next_poll_ || !(broken || world_->settled())) return;
        next_poll_ = now + poll_interval;
        auto& writes = world_->resource<WriteQueue>();
        if (std::filesystem::exists(folder_ / "restart")) {
            if (!broken) writes.add(folder_ / "state", take());
            writes.wait(folder_ / "state");
            restarting = true;
            return;
        }
        read_messages(now);
        if (broken) candidate_ = nullptr;
        if (broken || now < next_checkpoint_) return;
        // A state is good once the game has outlived it by a checkpoint.
        if (candidate_) writes.add(folder_ / "state", std::move(candidate_));
        candidate_ = take();
        next_checkpoint_ =
            now + std::max<Duration>(between_checkpoints, 200 * (std::chrono::steady_clock::now() - now));
    }

    void finish(bool has_quit) override {
        if (has_quit) std::ignore = write_file(folder_ / "quit", "");
        candidate_ = nullptr;
        handover_.reset();
    }

private:
    using Instant = std::chrono::steady_clock::time_point;
    static constexpr std::size_t most_state_bytes = std::size_t{1} << 30, most_message_bytes = 1 << 20;
    static constexpr std::chrono::milliseconds poll_interval{30}, between_checkpoints{1000}, notice_time{8000};

    /// The result writes the file, on any thread.
    std::function<Result<>()> take() {
        WatchState state{.host = take_host_state ? take_host_state() : ""};
        if (const std::optional<WindowPlacement> place = world_->resource<Window>().placement())
            state.placement = {place->x, place->y, place->width, place->height, place->fullscreen, place->focused};
        return [state, encode = handover_->take(playing && resumes_), file = folder_ / "state"] {
            return encode().and_then([&](std::string bytes) {
                return write_file(file, detail::to_bytes(WatchState{state.placement, state.host, std::move(bytes)}));
            });
        };
    }

    void tell(std::string words) {
        notice_ = std::move(words);
        notice_end_.reset();
    }

    void read_messages(Instant now) {
        if (Result<std::string> notice = read_file(folder_ / "notice", most_message_bytes)) {
            tell(std::move(*notice));
            std::filesystem::remove(folder_ / "notice");
        }
        if (!notice_end_) notice_end_ = now + notice_time;
        message = read_file(folder_ / "error", most_message_bytes).value_or(now < *notice_end_ ? notice_ : "");
        constexpr std::size_t most_shown = 1200;
        message.resize(std::min(message.find_last_not_of('\n') + 1, most_shown));
        if (!hosted_) show_message();
    }

    void show_message() {
#ifdef TACTUS_UI
        if (message.empty()) return banner_.despawn();
        if (!banner_) {
            banner_ = ui::root(*world_, {.anchor = ui::Anchor::bottom,
                                         .margin = 12,
                                         .width = ui::percent(100),
                                         .padding = 12,
                                         .layer = std::numeric_limits<int>::max(),
                                         .true_size = true})
                          .with(ui::Panel{.colour = ui::rgb(0x5a0f14, 0.94F), .solid = false});
            label_ = banner_.label("", {.size = 15, .colour = ui::white});
        }
        label_.set_text(message);
#endif
    }

    std::filesystem::path folder_;
    bool hosted_, resumes_;
    WatchState inherited_;
    World* world_ = nullptr;
    std::optional<scene_file::Handover> handover_;
    std::function<Result<>()> candidate_;
    Instant next_poll_, next_checkpoint_;
    std::string notice_;
    std::optional<Instant> notice_end_;
#ifdef TACTUS_UI
    ui::Element banner_, label_;
#endif
};

}  // namespace

std::unique_ptr<Watch> Watch::open(Settings& settings) {
    return settings.watch_folder.empty() ? nullptr : std::make_unique<FolderWatch>(settings);
}

void follow_scene_files(World& world, const Settings& settings) {
    if (settings.reload_scenes && settings.record.empty() && settings.replay.empty())
        world.resource<Scenes>().follow_files(true);
}

}  // namespace tactus
