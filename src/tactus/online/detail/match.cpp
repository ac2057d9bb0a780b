#include <cmath>
#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/detail/pack_pieces.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/task.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/core/write_queue.hpp>
#include <tactus/input/detail/input_state.hpp>
#include <tactus/input/recording.hpp>
#include <tactus/net/protocol.hpp>
#include <tactus/online/detail/match.hpp>

namespace tactus::online {

/// What a game shows of itself to be let into a room. As a task, it adds its assets.
class Credentials final : public Task {
public:
    /// `assets` outlives its run.
    explicit Credentials(const Assets& assets) : assets_(assets) {}

    /// `mismatch_message` is what to say if the room has another value under that key.
    void add(std::string_view key, std::uint64_t value, std::string mismatch_message) {
        const auto [place, is_new] = known_.try_emplace(detail::name_hash(key));
        if (is_new) place->second = {static_cast<std::uint32_t>(value ^ value >> 32), std::move(mismatch_message)};
    }

    std::vector<net::Fact> facts() const {
        std::vector<net::Fact> facts;
        facts.reserve(known_.size());
        for (const auto& [key, known] : known_) facts.push_back({key, known.value});
        return facts;
    }

    std::string explain(const net::Farewell& farewell) const {
        const auto found = farewell.fact ? known_.find(*farewell.fact) : known_.end();
        return found == known_.end() ? farewell.reason : found->second.mismatch_message;
    }

private:
    struct Known {
        std::uint32_t value;
        std::string mismatch_message;
    };

    void run() override {
        for (const auto& [path, checksum] : assets_.checksums(net::most_facts - known_.size()))
            add("asset " + path, checksum, text("the room has another version of the asset {}", path));
    }

    const Assets& assets_;
    std::map<std::uint32_t, Known> known_;
};

Match::Match(const Surroundings& around, net::Address relay, net::Hello hello, bool watches, std::string_view state,
             std::optional<std::uint64_t> hash_after_setup)
    : around_(around),
      simulation_(around.world.resource<Simulation>()),
      time_(around.world.resource<Time>()),
      clock_(around.world.resource<Clock>()),
      log_(around.world.resource<Log>()),
      relay_(std::move(relay)),
      hello_(std::move(hello)),
      watches_(watches),
      credentials_(std::make_shared<Credentials>(around.world.resource<Assets>())),
      input_(around.world.resource<Input>()),
      timeline_(simulation_, around.due_actions, [this](const Timeline::Final& tick) { note_final(tick); }),
      cadence_(hello_.ticks_a_second) {
    World& world = around.world;
    const std::uint16_t seats = input_.take_seats();
    hello_.seats = watches ? 0 : seats;
    hello_.state = detail::checksum_of({reinterpret_cast<const std::uint8_t*>(state.data()), state.size()});
    credentials_->add("engine", simulation_version, "the room's game is built on another version of the engine");
    credentials_->add("actions", input_.codec().digest(),
                      "the room's game has other actions, so it is another version");
    if (hash_after_setup) {
        credentials_->add(
            text("setup {}", world.resource<const Settings>().seed), *hash_after_setup,
            "the room's game has another state after its setup, so it is another version, or has other flags");
    }
    world.resource<Workers>().background([task = credentials_] { task->try_run(); });
    around.ticks.hand_ticks_to(this);
    timeline_.hashes_all = around.ticks.is_recording();
}

Match::~Match() {
    if (!credentials_->cancel()) credentials_->run_or_wait();
    around_.ticks.hand_ticks_to(nullptr);
}

Online::Status Match::status() const {
    using enum Online::Status;
    if (has_ended_) return has_played_ ? alone : offline;
    if (has_played_) return playing;
    if (!client_ || !client_->welcome()) return connecting;
    return client_->has_started() ? waiting_for_state : waiting_for_players;
}

Online::Stats Match::stats() const {
    Online::Stats stats = stats_;
    if (!client_) return stats;
    stats.ping_ms = to_milliseconds(client_->round_trip());
    stats.input_delay = cadence_.input_delay();
    stats.predicted = static_cast<int>(predicted());
    stats.most_predicted = cadence_.most_predicted();
    stats.bytes_sent = client_->bytes_sent();
    stats.bytes_received = client_->bytes_received();
    return stats;
}

bool Match::is_settled() const { return has_ended_ || (has_played_ && predicted() == 0); }

void Match::before_ticks() {
    if (has_ended_) return;
    if (!client_ && credentials_->done()) {
        hello_.facts = credentials_->facts();
        client_ = std::make_unique<net::Client>(around_.dialer, clock_, relay_, hello_, around_.lag);
    }
    time_.follow(0, 1);
    if (!client_) return;
    client_->poll();
    exchange_states();
    if (has_ended_) return;
    input_.follow(*client_);
    if (has_played_) plan_ticks();
    if (watches_ || !input_.has_given()) input_.take_seats();
    client_->flush();
    // The frames that have come are the same for everyone, so they are played to their end.
    const bool has_frames = client_->has_state() && timeline_.confirmed() < client_->received() &&
                            (time_.ticks_due() != 0 || time_.ticks_run() != time_.last_tick);
    if (client_->end() && !(has_played_ && has_frames)) end(credentials_->explain(*client_->end()));
}

void Match::begin_at(std::uint64_t tick) {
    // So that --ticks means the same to everyone.
    time_.roll_to(time_.tick, time_.tick);
    timeline_.restart(tick);
    if (!corrections_) corrections_.emplace(around_.world);
    around_.world.strict_wall = around_.world.resource<Input>().players_alone = has_played_ = true;
}

void Match::exchange_states() {
    if (!client_->has_started()) return;
    if (const std::optional<net::Outdated> outdated = client_->take_outdated())
        differs_ = outdated->differs_at.has_value();
    if (const std::optional<net::Client::State> state = client_->take_state()) take_state(*state);
    if (has_ended_ || !client_->has_state()) return;
    if (!has_played_) begin_at(0);

    const std::optional<net::SendState> request = client_->take_state_request();
    if (!request) return;
    std::uint64_t tick = request->tick.value_or(timeline_.latest_check());
    std::optional<Result<std::string>> bytes = timeline_.write_check(tick);
    if (!bytes) bytes = timeline_.write_check(tick = timeline_.latest_check());
    if (*bytes && (*bytes)->size() > net::most_state_bytes) bytes = fail("the state has over 16 MiB");
    if (!*bytes) return log_.error("another machine cannot join the match: {}", bytes->error().message);
    client_->send_state(*request, {tick, std::move(**bytes)});
}

void Match::take_state(const net::Client::State& state) {
    if (differs_) {
        differs_ = false;
        keep_evidence(state);
    }
    if (const Result<> read = simulation_.read(state.bytes, "the state from another machine"); !read)
        return end(read.error().message);
    begin_at(state.tick);
    around_.ticks.note_foreign_state(state.bytes);
    timeline_.hashes_all = around_.ticks.is_recording();
}

void Match::keep_evidence(const net::Client::State& others) {
    // A game that goes wrong once usually does so again and again.
    if (stats_.repairs++ != 0) return;
    const std::optional<Result<std::string>> own = timeline_.write_check(others.tick);
    if (!own || !*own)
        return log_.warning("this game's state differed from the others', and has been replaced by theirs");
    const auto keep = [&](const char* whose, const std::string& bytes) {
        const std::filesystem::path file =
            around_.world.resource<UserFolder>().file(text("differences/{}.state", whose));
        around_.world.resource<WriteQueue>().add(file, [=] { return write_file(file, bytes); });
        return file.string();
    };
    log_.warning(
        "after tick {} of the match, this game's state differed from the others', and has been replaced by theirs. "
        "To see where: tactus diff \"{}\" \"{}\"",
        others.tick, keep("own", **own), keep("others", others.bytes));
}

void Match::plan_ticks() {
    const std::uint64_t received = client_->received();
    const Duration now = time_.capped() ? time_.frame_start : clock_.now();
    const double on_arrival = client_->tick_on_arrival(now);
    cadence_.update(
        {now, on_arrival, received, client_->round_trip(), around_.world.resource<Quality>().frame_interval()});
    bool rewinds = false;
    while (predicted() > 0 && !rewinds && client_->frame(timeline_.confirmed()))
        rewinds = !timeline_.confirm(input_.known(*client_->frame(timeline_.confirmed())));

    const std::uint64_t present = timeline_.present();
    const auto whole = [](double ticks) { return static_cast<std::uint64_t>(std::clamp(ticks, 0.0, 1e15)); };
    const bool guesses = input_.can_guess() && !client_->end();
    std::uint64_t limit =
        std::max(present, client_->has_state() ? received + (guesses ? cadence_.most_predicted() : 0) : 0);
    if (time_.last_tick)
        limit = std::min(limit, present + *time_.last_tick - std::min(*time_.last_tick, time_.ticks_run()));
    cadence_.hold_back_to(static_cast<double>(limit + 1));
    const std::uint64_t wanted = whole(cadence_.shown());
    const std::uint64_t target = std::clamp(wanted, present, std::min(limit, present + cadence_.most_new_ticks()));

    // One who comes late gets a player once they can see it.
    if (!watches_ && (input_.has_given() || target >= std::min(wanted, received))) {
        const double too_late = on_arrival - to_seconds(net::input_grace) * hello_.ticks_a_second;
        input_.give(*client_, whole(too_late), std::max(whole(cadence_.input_front() + 1), target));
    }
    const std::uint64_t depth = rewinds ? predicted() : 0;
    depths_.add(depth);
    time_.repeated_ticks_a_second =
        static_cast<double>(depths_.percentile(0.98)) / to_seconds(around_.world.resource<Quality>().frame_interval());
    if (rewinds) {
        corrections_->before_rollback();
        rolled_back_from_ = present;
        timeline_.rewind();
        ++stats_.rollbacks;
        stats_.repeated_ticks += depth;
        stats_.deepest_rollback = std::max(stats_.deepest_rollback, depth);
    }
    time_.follow(target - timeline_.present(), std::clamp(cadence_.shown() - static_cast<double>(target), 0.0, 1.0));
}

void Match::run_tick() {
    if (has_ended_) return timeline_.run(input_.take_alone(), true);
    const Duration start = clock_.now();
    const net::Frame* frame = client_->frame(timeline_.present());
    timeline_.run(frame ? input_.known(*frame) : input_.guess(timeline_.present()), frame != nullptr);
    cadence_.note_tick(clock_.now() - start);
    if (rolled_back_from_ != timeline_.present()) return;
    rolled_back_from_.reset();
    corrections_->after_rollback();
}

void Match::note_final(const Timeline::Final& tick) {
    if (tick.hash) around_.ticks.record(tick.input, *tick.hash);
    const net::Frame* frame = has_ended_ ? nullptr : client_->frame(tick.tick);
    if (!frame) return;
    if ((tick.tick + 1) % net::ticks_between_checks == 0) client_->report(tick.tick + 1, *tick.hash);
    stats_.late_inputs += input_.settle(tick.tick, *frame) ? 1 : 0;
    client_->forget_frames_before(tick.tick + 1);
}

void Match::after_ticks() {
    if (corrections_)
        corrections_->update(time_.frame_start - time_.previous_frame_start, timeline_.present(),
                             timeline_.confirmed());
}

void Match::leave() {
    if (!has_ended_) end("");
}

void Match::end(std::string problem) {
    stats_ = stats();
    stats_.predicted = 0;
    problem_ = std::move(problem);
    has_ended_ = true;
    client_.reset();
    corrections_.reset();
    timeline_.accept_guesses();
    time_.repeated_ticks_a_second = 0;
    if (has_played_ && !problem_.empty()) log_.warning("{}; the game goes on alone", problem_);
}

}  // namespace tactus::online
