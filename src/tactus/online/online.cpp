#include <charconv>
#include <ranges>

#include <tactus/app/app.hpp>
#include <tactus/core/log.hpp>
#include <tactus/online/detail/match.hpp>
#include <tactus/online/detail/readout.hpp>
#include <tactus/sockets/dialer.hpp>
#include <tactus/sockets/relay.hpp>

namespace tactus {
namespace online {
namespace {

Result<net::Lag> read_lag(std::string_view written) {
    std::array<unsigned, 3> numbers{};
    std::size_t count = 0;
    bool good = true;
    for (const auto word : std::views::split(written, ',')) {
        const char* end = word.data() + word.size();
        good = good && count < numbers.size() &&
               std::from_chars(word.data(), end, numbers[count]) == std::from_chars_result{end, std::errc{}};
        ++count;
    }
    if (!good || numbers[0] > 2000 || numbers[1] > numbers[0] || numbers[2] > 100) {
        return fail(
            "--lag: '{}' is not like 150,30,5: a round trip of up to 2000 ms, a jitter of no more, and a loss in "
            "percent",
            written);
    }
    return net::Lag{std::chrono::milliseconds(numbers[0]), std::chrono::milliseconds(numbers[1]), numbers[2] / 100.0};
}

/// The value after "--name=" in a page's address.
std::string_view flag_in_link(std::string_view link, std::string_view flag) {
    const std::size_t start = link.find(flag);
    if (start == std::string_view::npos) return {};
    link.remove_prefix(start + flag.size());
    return link.substr(0, link.find_first_of("&# \r\n"));
}

}  // namespace

struct Parts {
    /// A match starts before a frame's ticks, since `setup` may go on after it has asked for one.
    struct Request {
        net::Address relay;
        net::Hello hello;
        bool watches;
    };

    void start_match(const net::Lag& lag);
    Result<net::Address> relay_for(const Online::Room& room);
    void before_ticks(Online& online);
    void after_ticks();
    void drop_match();

    World& world;
    /// Null in a replay and without frames, which cannot go online.
    detail::TickSwitch* ticks;
    const Settings::Online& settings = world.resource<const Settings>().online;
    std::unique_ptr<net::Relay> own_relay;
    std::unique_ptr<net::Dialer> own_dialer;
    std::vector<Action> due_actions;
    std::optional<Request> request;
    std::unique_ptr<Match> match;
    Readout readout;
    std::optional<std::uint64_t> hash_after_setup;
    std::string problem;
    int subscriptions = 0;
    /// A match that the flags have asked for is all that the game was started for.
    bool has_begun = false, is_required = false, told_of_room = false;
};

Result<net::Address> Parts::relay_for(const Online::Room& room) {
    if (!room.relay.empty()) return net::Address::parse(room.relay);
    if (settings.host.empty() && !settings.relay.empty()) return net::Address::parse(settings.relay);
    if (settings.host.empty() && !room.code.empty() && room.players == 0)
        return fail("there is no relay to find the room {} at: give its address too", net::plain_text(room.code, 64));
    net::Relay::Settings listening{room.open_to_network ? "0.0.0.0" : "127.0.0.1"};
    if (!settings.host.empty()) {
        const Result<net::Address> host = net::Address::parse(settings.host, true);
        if (!host) return host;
        listening = {host->host, host->port};
    }
    own_relay.reset();
    return net::Relay::start(listening).transform([&](std::unique_ptr<net::Relay> relay) {
        own_relay = std::move(relay);
        net::Address address = own_relay->address();
        if (address.host == "0.0.0.0") address.host = "127.0.0.1";
        if (address.host == "::") address.host = "::1";
        return address;
    });
}

void Parts::start_match(const net::Lag& lag) {
    const Request asked = *std::exchange(request, std::nullopt);
    const Result<std::string> state = world.resource<Simulation>().write();
    if (!state) {
        problem = state.error().message;
        return;
    }
    net::Dialer* dialer = world.find_resource<net::Dialer>();
    if (!dialer && !own_dialer) own_dialer = net::make_socket_dialer();
    match =
        std::make_unique<Match>(Match::Surroundings{world, *ticks, dialer ? *dialer : *own_dialer, lag, due_actions},
                                asked.relay, asked.hello, asked.watches, *state, hash_after_setup);
}

void Parts::drop_match() {
    request.reset();
    if (!match) return;
    match->leave();
    match.reset();
    auto& input = world.resource<Input>();
    world.strict_wall = input.players_alone = false;
    // The ticks have missed what the devices did meanwhile.
    input.hold(input.held());
}

void Parts::before_ticks(Online& online) {
    const bool had_begun = std::exchange(has_begun, true);
    if (!had_begun && ticks) {
        const auto& all = world.resource<const Settings>();
        if (all.read_state.empty() && world.resource<Time>().tick == 0) hash_after_setup = world.state_hash();
        if (!request && (!settings.room.empty() || settings.players > 0)) {
            or_throw(online.join({.code = settings.room, .players = settings.players, .watch = settings.watch}));
            is_required = true;
        }
    }
    if (!match && !request) return;
    if (request) start_match(online.lag);
    if (match) {
        match->before_ticks();
        problem = match->problem();
    }
    if (!online.room().empty() && !told_of_room) {
        told_of_room = true;
        world.resource<Log>().note("in the room {}", online.invitation());
    }
    if (online.status() != Online::Status::offline) return;
    drop_match();
    if (is_required) throw std::runtime_error("the match cannot be joined: " + problem);
}

void Parts::after_ticks() {
    if (match) match->after_ticks();
    const bool plays = match && match->status() == Online::Status::playing;
    const Online::Stats stats = plays ? match->stats() : Online::Stats{};
    readout.update(world, plays ? &stats : nullptr);
    for (const Action& action : std::exchange(due_actions, {})) action(world);
}

namespace {

/// It leaves the room while the world is still whole.
class OnlinePlugin final : public Plugin {
public:
    explicit OnlinePlugin(Parts& parts) : parts_(parts) {}
    void install(World& /*world*/) override {}
    void shutdown(World& /*world*/) override { parts_.drop_match(); }

private:
    Parts& parts_;
};

}  // namespace
}  // namespace online

void enable_online(Settings& settings) {
    settings.online.install = [](World& world, detail::TickSwitch* ticks) { world.add_resource<Online>(world, ticks); };
}

Online::Online(World& world, detail::TickSwitch* ticks) : parts_(std::make_unique<online::Parts>(world, ticks)) {
    player_name = parts_->settings.player_name;
    lag = or_throw(online::read_lag(parts_->settings.lag));
    auto& schedule = world.resource<Schedule>();
    schedule.add_plugin<online::OnlinePlugin>(*parts_);
    schedule.insert_before(entries::run_ticks, "online_before_ticks", [this](World&) { parts_->before_ticks(*this); });
    schedule.insert_after(entries::run_ticks, "online_after_ticks", [this](World&) { parts_->after_ticks(); });
}

Online::~Online() = default;

Result<> Online::join(const Room& room) {
    World& world = parts_->world;
    if (world.in_tick()) misuse("a tick has joined a room; that is for frames");
    if (!parts_->ticks) return fail("a replay, and a simulation without frames, cannot go online");
    const Settings::Online& settings = parts_->settings;
    if (settings.most_players < 1 || settings.most_players > Input::Sample::most_players)
        misuse("a match is for 1 to 16 players, not {}", settings.most_players);
    if (room.players < 0 || room.players > settings.most_players)
        return fail("a match cannot wait for {} players, since the game is for {}", room.players,
                    settings.most_players);
    const Result<std::string> code = room.code.empty() ? std::string() : net::room_code(room.code);
    if (!code) return std::unexpected(code.error());

    parts_->drop_match();
    const Result<net::Address> relay = parts_->relay_for(room);
    if (!relay) return std::unexpected(relay.error());

    const std::string& game = settings.game.empty() ? world.resource<const Settings>().name : settings.game;
    const net::Hello hello{.title = net::plain_text(
                               settings.version.empty() ? text("'{}'", game) : text("'{}' {}", game, settings.version),
                               net::most_text_bytes / 4),
                           .room = *code,
                           .may_create = code->empty() || room.players > 0,
                           .name = net::plain_text(player_name, net::most_name_bytes),
                           .ticks_a_second = world.resource<Time>().tick_rate() * settings.speed,
                           .players = static_cast<std::uint8_t>(room.players),
                           .most_players = static_cast<std::uint8_t>(settings.most_players)};
    parts_->request = {*relay, hello, room.watch};
    parts_->problem.clear();
    parts_->is_required = parts_->told_of_room = false;
    return {};
}

Result<> Online::accept(std::string_view invitation, bool watch) {
    std::string_view code = online::flag_in_link(invitation, "--room="),
                     relay = online::flag_in_link(invitation, "--relay=");
    if (code.empty()) {
        code = invitation.substr(0, invitation.find('@'));
        relay = invitation.substr(std::min(code.size() + 1, invitation.size()));
        relay = relay.substr(0, relay.find_last_not_of(" \t\r\n") + 1);
    }
    return net::room_code(code).and_then(
        [&](const std::string& room) { return join({.code = room, .relay = std::string(relay), .watch = watch}); });
}

void Online::begin() {
    if (status() == Status::waiting_for_players) parts_->match->client()->request(net::Request::begin);
}

void Online::leave() {
    if (parts_->world.in_tick()) misuse("a tick has left the room; that is for frames");
    parts_->is_required = false;
    parts_->request.reset();
    if (parts_->match) parts_->match->leave();
    if (status() == Status::offline) parts_->drop_match();
}

Online::Status Online::status() const {
    if (parts_->request) return Status::connecting;
    return parts_->match ? parts_->match->status() : Status::offline;
}

const std::string& Online::problem() const { return parts_->problem; }

Duration Online::silence() const { return client() ? client()->silence() : Duration{}; }

net::Client* Online::client() const { return parts_->match ? parts_->match->client() : nullptr; }

std::string Online::room() const { return client() && client()->welcome() ? client()->welcome()->room : ""; }

std::string Online::invitation() const {
    if (room().empty()) return {};
    const bool hosts = parts_->own_relay && parts_->own_relay->address().port == parts_->match->relay().port;
    const net::Address relay = hosts ? parts_->own_relay->address_for_others() : parts_->match->relay();
    const std::string page = net::page_address();
    if (!page.empty()) return text("{}?--room={}&--relay={}", page, room(), relay.url());
    return text("{}@{}", room(), relay.secure || relay.path != "/" ? relay.url() : relay.authority());
}

std::vector<Online::Member> Online::members() const {
    std::vector<Member> all;
    if (room().empty()) return all;
    for (const net::Roster::Member& member : client()->roster().members)
        all.push_back({member.name, member.seats, member.connected, member.number == client()->welcome()->member});
    return all;
}

std::optional<int> Online::player_of(int seat) const {
    if (parts_->world.in_tick())
        misuse("a tick has asked which player is this machine's, which differs between machines");
    return parts_->match ? parts_->match->input().player_of(seat) : seat;
}

std::string Online::name_of(int player) const {
    if (parts_->world.in_tick()) misuse("a tick has asked for a player's name, which is no part of the input");
    if (!client()) return {};
    const std::vector<net::Roster::Member>& members = client()->roster().members;
    const auto found = std::ranges::find_if(members, [&](const net::Roster::Member& member) {
        return member.number == parts_->match->input().member_of(player);
    });
    return found == members.end() ? "" : found->name;
}

std::uint64_t Online::confirmed_tick() const {
    return parts_->world.resource<Time>().tick - (parts_->match ? parts_->match->predicted() : 0);
}

Online::Stats Online::stats() const { return parts_->match ? parts_->match->stats() : Stats{}; }

void Online::when_confirmed(std::function<void(World&)> action) {
    if (!parts_->world.in_tick()) misuse("when_confirmed is for ticks");
    if (parts_->match) return parts_->match->when_confirmed(std::move(action));
    // Without frames, nothing would ever take them.
    if (!parts_->world.repeating_tick()) parts_->due_actions.push_back(std::move(action));
}

void Online::add_tick_system(const SystemSource& system) {
    const std::string name = text("confirmed_events_{}", ++parts_->subscriptions);
    parts_->world.resource<Schedule>().add(name, system).in(phases::tick).priority(-1000);
}

}  // namespace tactus
