#ifdef TACTUS_UI
#include <tactus/online/screens.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/ui/ui.hpp>

namespace tactus {
namespace {

using OnlineStatus = Online::Status;

/// The resource that keeps the menu and the notice in step with the match.
class OnlineScreens {
public:
    explicit OnlineScreens(World& world) : world_(world), online_(world.resource<Online>()) {}

    void open(std::string title) {
        title_ = std::move(title);
        is_open_ = true;
        opened_in_play_ = online_.status() == OnlineStatus::playing;
        shown_.clear();
    }

    void update() {
        const OnlineStatus status = online_.status();
        if (status == OnlineStatus::playing && !opened_in_play_) is_open_ = false;
        opened_in_play_ = opened_in_play_ && status == OnlineStatus::playing;
        update_notice(status);
        if (!is_open_) return std::exchange(menu_, {}).despawn();

        std::string contents =
            text("{} {} {} {}", std::to_underlying(status), online_.room(), online_.problem(), error_);
        for (const Online::Member& member : online_.members()) contents += line_for(member);
        if (contents == shown_ && menu_) return;
        shown_ = contents;
        menu_.despawn();
        const bool outside = status == OnlineStatus::offline || status == OnlineStatus::alone;
        menu_ = ui::menu(world_, title_, {[this](World&) { go_back(); }}, {.width = 520});
        if (outside) {
            add_choices();
        } else {
            add_room(status);
        }
    }

    static constexpr bool transient = true, in_snapshots = false;

private:
    static std::string line_for(const Online::Member& member) {
        std::string line = member.name.empty() ? "A player" : member.name;
        if (member.is_this_machine) line += " (you)";
        if (member.players != 1) line += member.players == 0 ? ", watching" : text(", {} players", member.players);
        return member.connected ? line : line + ", away";
    }

    void go_back() {
        const OnlineStatus status = online_.status();
        if (status > OnlineStatus::offline && status < OnlineStatus::playing) return online_.leave();
        is_open_ = false;
    }

    void note(const Result<>& result) { error_ = result ? "" : result.error().message; }

    void add_choices() {
        const std::string& problem = error_.empty() ? online_.problem() : error_;
        if (!problem.empty())
            menu_.label(text("That did not work: {}.", problem), {.size = 18, .colour = ui::rgb(0xff8c7a)});
        menu_.text_field({.caption = "Your name",
                          .text = online_.player_name,
                          .on_change = [this](World&, const std::string& name) { online_.player_name = name; },
                          .max_length = 16});
        const Settings::Online& settings = world_.resource<const Settings>().online;
        const bool hosts = settings.relay.empty() && settings.host.empty();
        if (hosts && !world_.resource<Window>().in_browser()) {
            menu_.check_box(
                {"Open it to this network", open_to_network_, [this](World&, bool open) { open_to_network_ = open; }});
        }
        menu_
            .button({.text = "Create a room",
                     .on_click = [this](World&) { note(online_.join({.open_to_network = open_to_network_})); },
                     .primary = true})
            .focus();
        menu_.text_field({.caption = "Code or link",
                          .text = invitation_,
                          .on_change = [this](World&, const std::string& typed) { invitation_ = typed; },
                          .on_submit = [this](World&, const std::string& typed) { note(online_.accept(typed)); },
                          .max_length = 512});
        const ui::Element row = menu_.row();
        row.button("Join", [this](World&) { note(online_.accept(invitation_)); }, {.grow = 1});
        row.button("Watch", [this](World&) { note(online_.accept(invitation_, true)); }, {.grow = 1});
        menu_.button("Play alone", [this](World&) { is_open_ = false; });
    }

    void add_room(OnlineStatus status) {
        const std::vector<Online::Member> members = online_.members();
        if (online_.room().empty()) {
            menu_.label("Connecting…", {.align = ui::Align::centre});
        } else {
            menu_.label(online_.room(), {.size = 44, .bold = true, .align = ui::Align::centre});
            menu_.label(online_.invitation(), {.size = 16, .align = ui::Align::centre});
            menu_.button("Copy the invitation",
                         [this](World& world) { world.resource<Window>().set_clipboard(online_.invitation()); });
        }
        for (const Online::Member& member : members) menu_.label(line_for(member));
        if (status == OnlineStatus::waiting_for_state) menu_.label("Fetching the game…", {.align = ui::Align::centre});
        if (status == OnlineStatus::waiting_for_players && !members.empty()) {
            if (members.front().is_this_machine) {
                menu_.button({.text = "Start", .on_click = [this](World&) { online_.begin(); }, .primary = true})
                    .focus();
            } else {
                menu_.label("Waiting for the start…", {.align = ui::Align::centre});
            }
        }
        if (status == OnlineStatus::playing)
            menu_
                .button({.text = "Back to the game", .on_click = [this](World&) { is_open_ = false; }, .primary = true})
                .focus();
        menu_.button("Leave", [this](World&) { online_.leave(); });
    }

    void update_notice(OnlineStatus status) {
        constexpr Duration worrying_silence = std::chrono::seconds(1), time_to_read = std::chrono::seconds(10);
        const Duration now = world_.resource<Time>().uptime;
        if (status != OnlineStatus::alone) accompanied_at_ = now;
        std::string words;
        if (status == OnlineStatus::playing && online_.silence() > worrying_silence) words = "Reconnecting…";
        if (status == OnlineStatus::alone && !online_.problem().empty() && now - accompanied_at_ < time_to_read)
            words = text("You are playing alone: {}.", online_.problem());
        if (words.empty()) return std::exchange(notice_, {}).despawn();
        if (!notice_) {
            notice_ =
                ui::root(world_, {.anchor = ui::Anchor::top, .margin = 24, .max_width = ui::percent(70), .layer = 2});
            notice_words_ = notice_.label("", {.bold = true, .align = ui::Align::centre, .outline = 2});
        }
        notice_words_.set_text(words);
    }

    World& world_;
    Online& online_;
    ui::Element menu_, notice_, notice_words_;
    /// All that the menu was built from.
    std::string shown_;
    std::string title_, invitation_, error_;
    Duration accompanied_at_{};
    bool is_open_ = false, opened_in_play_ = false, open_to_network_ = false;
};

}  // namespace

void open_online_menu(World& world, std::string title) {
    if (!world.find_resource<Online>()) misuse("open_online_menu needs enable_online, in the game's configure");
    auto* screens = world.find_resource<OnlineScreens>();
    if (!screens) {
        screens = &world.add_resource<OnlineScreens>(world);
        world.resource<Schedule>().insert_before(entries::ui_sync, "online_screens",
                                                 [screens](World&) { screens->update(); });
    }
    if (world.resource<const Settings>().replay.empty()) screens->open(std::move(title));
}

}  // namespace tactus
#endif
