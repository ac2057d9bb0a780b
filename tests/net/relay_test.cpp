#include <set>

#include "caller.hpp"
#include "support/model_network.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

struct RelayLogic : testing::Test {
    void pass(Duration time) {
        for (const Duration end = clock.now() + time; clock.now() < end; clock.advance(4ms)) network.board->advance();
    }
    Caller join(const net::Hello& hello) { return {network, hello}; }
    std::vector<Caller> start(std::uint8_t players) {
        std::vector<Caller> all;
        while (all.size() < players) all.push_back(join(hello_to("A", players)));
        return all;
    }
    static net::Inputs sample_for(std::uint64_t tick, std::string sample) {
        return {.first_tick = tick, .seats = 1, .samples = {std::move(sample)}};
    }

    ManualClock clock;
    ModelNetwork network{clock, {.code_prefix = "Q", .most_rooms = 300, .datagram_port = 1}};
};

TEST_F(RelayLogic, ItsCodesHaveFiftyRandomBitsAndItsRoomsALimit) {
    std::vector<Caller> callers;
    std::array<std::set<char>, 11> letters;
    while (callers.size() < 300) {
        const std::string code = callers.emplace_back(join(hello_to(""))).last<net::Welcome>().room;
        ASSERT_THAT(code, testing::MatchesRegex("Q[2-9A-Z]{10}"));
        for (std::size_t place = 0; place < code.size(); ++place) letters[place].insert(code[place]);
    }
    for (const std::set<char>& seen : std::span(letters).subspan(1)) EXPECT_GT(seen.size(), 26);
    EXPECT_THAT(join(hello_to("")).refusal(), HasSubstr("the relay is full"));
    callers.clear();
    pass(10ms);
    EXPECT_EQ(network.board->counters().rooms + network.board->counters().members, 0);
}

TEST_F(RelayLogic, WhatDoesNotSuitARoomIsRefusedWithTheCause) {
    net::Hello hello = hello_to("A", 0);
    hello.most_players = 2;
    hello.facts = {{7, 1}};
    const Caller first = join(hello);
    const auto refusal = [&](auto change) {
        net::Hello changed = hello;
        change(changed);
        return join(changed).last<net::Farewell>();
    };
    EXPECT_EQ(refusal([](auto& it) { it.title = "other"; }).reason, "the room plays game, and this is other");
    EXPECT_EQ(refusal([](auto& it) { it.facts = {{8, 5}, {7, 2}}; }).fact, 7);
    EXPECT_THAT(refusal([](auto& it) { it.ticks_a_second = 30; }).reason, HasSubstr("60 ticks a second"));
    EXPECT_THAT(refusal([](auto& it) { it.seats = 3; }).reason, HasSubstr("full"));
    EXPECT_THAT(refusal([](auto& it) { it.protocol = 2; }).reason, HasSubstr("version 2 of the protocol"));
    EXPECT_THAT(refusal([](auto& it) { it.name = "a\nb"; }).reason, HasSubstr("plain UTF-8"));
    EXPECT_THAT(refusal([](auto& it) { it.ticks_a_second = NAN; }).reason, HasSubstr("ticks a second"));
    EXPECT_THAT(refusal([](auto& it) { it.token = 5; }).reason, HasSubstr("no longer has"));
    EXPECT_EQ(refusal([](auto& it) { it = {.room = "B"}; }).reason, "there is no room B");
    EXPECT_EQ(refusal([](auto& it) { it.name = "<b>Ёж 猫</b>"; }).reason, "");
}

TEST_F(RelayLogic, ATickWaitsForEveryoneUntilItsDeadlineAndNotForOneWhoStaysSilent) {
    std::vector<Caller> all = start(2);
    all[0].send(sample_for(0, "a"));
    EXPECT_TRUE(all[0].frames().empty());
    all[1].send(sample_for(0, "b"));
    all[1].send(sample_for(0, "too late to change"));
    EXPECT_EQ(all[0].frames().at(0).at(1).sample, "b");

    all[0].send(net::Inputs{.first_tick = 1, .seats = 1, .samples = std::vector<std::string>(90, "a")});
    pass(400ms + net::input_grace);
    EXPECT_EQ(all[0].frames().size(), 1);
    pass(100ms);
    const std::map<std::uint64_t, net::Frame> frames = all[0].frames();
    ASSERT_EQ(frames.size(), 91);
    EXPECT_TRUE(frames.at(1)[1].repeated && !frames.at(1)[0].repeated);
    EXPECT_EQ(frames.at(30)[1].sample, "b");
    EXPECT_EQ(frames.at(31)[1].sample, "");
}

TEST_F(RelayLogic, AMembersInputReachesOnlyItsOwnPlayersAndANumberRestsBetweenTwo) {
    std::vector<Caller> all = start(2);
    for (std::uint64_t tick = 0; tick < 3; ++tick) {
        all[0].send(sample_for(tick, "own"));
        const auto seats = static_cast<std::uint16_t>(tick == 0 ? 0b001 : 0b110);
        all[1].send(net::Inputs{0, false, tick, seats, std::vector<std::string>(tick == 0 ? 1 : 2, "other")});
    }
    const net::Frame frame = all[0].frames().at(1);
    ASSERT_EQ(frame.size(), 3);
    EXPECT_EQ(frame[0].sample, "own");
    EXPECT_EQ(std::pair(frame[1].player, frame[2].player), (std::pair<std::uint8_t, std::uint8_t>(2, 3)));
}

TEST_F(RelayLogic, AnAddressGetsOnlyAShortChallengeUntilItHasProvedItself) {
    std::vector<Caller> all = start(1);
    const std::uint64_t token = all[0].last<net::Welcome>().token;
    const auto from_elsewhere = [&](std::uint64_t with, const net::ToRelay& message) {
        const std::string datagram = net::with_token(with, net::encode(message));
        network.board->receive_datagram("elsewhere", datagram);
        return datagram.size();
    };
    from_elsewhere(token + 1, net::Proof{});
    from_elsewhere(token, net::Ping{});
    from_elsewhere(token, sample_for(0, "forged"));
    from_elsewhere(token, net::Proof{0, ""});
    EXPECT_TRUE(network.stray_datagrams.empty());
    const std::size_t asked = from_elsewhere(token, net::Proof{12345});
    from_elsewhere(token, net::Ping{});
    pass(1s);
    ASSERT_EQ(network.stray_datagrams.size(), 1);
    EXPECT_LT(network.stray_datagrams[0].second.size(), asked);
    EXPECT_EQ(all[0].frames().at(0).at(0).sample, "");

    all[0].send_datagram(net::Proof{});
    all[0].send_datagram(net::Proof{all[0].last<net::Challenge>().number});
    all[0].send_datagram(net::Ping{9});
    EXPECT_EQ(all[0].last<net::Pong>().number, 9);
}

TEST_F(RelayLogic, AFloodOrAMessagePastALimitEndsOnlyItsSendersConnection) {
    std::vector<Caller> all = start(5);
    for (int count = 0; count < 4000; ++count) all[1].send(net::Ping{});
    all[2].send(sample_for(0, std::string(129, 'x')));
    all[3].link->send(net::Channel::stream, "\x02\xff\xff");
    for (int count = 0; count < 20; ++count) all[4].send(net::StatePiece{1, 0, 1 << 20, 0, std::string(32 << 10, 'x')});
    EXPECT_THAT(all[1].refusal(), HasSubstr("400 messages"));
    EXPECT_THAT(all[2].refusal(), HasSubstr("128 bytes"));
    EXPECT_THAT(all[3].refusal(), HasSubstr("cut short"));
    EXPECT_THAT(all[4].refusal(), HasSubstr("64 KiB a second"));
    const auto mute = network.dial({}, "");
    pass(32s);
    EXPECT_EQ(all[0].frames().rbegin()->second.size(), 1);
    EXPECT_EQ(network.board->counters().connections, 1);
    EXPECT_EQ(all[0].frames().size(), net::frame_window);
}

TEST_F(RelayLogic, TheMajorityWinsAndInATieTheLongestStanding) {
    for (const std::vector<std::uint64_t>& hashes : {std::vector<std::uint64_t>{1, 2, 2}, {1, 2}, {1, 2, 2, 1}}) {
        std::vector<Caller> all = start(static_cast<std::uint8_t>(hashes.size()));
        pass(1s);
        for (std::size_t index = hashes.size(); index-- > 0;) all[index].send(net::Check{15, hashes[index]});
        pass(10ms);
        const std::uint64_t right = hashes.size() == 3 ? 2 : 1;
        for (std::size_t index = 0; index < hashes.size(); ++index) {
            EXPECT_EQ(all[index].last<net::Outdated>().differs_at.has_value(), hashes[index] != right) << index;
            const bool is_first_right = std::cmp_equal(index, std::ranges::find(hashes, right) - hashes.begin());
            EXPECT_EQ(all[index].last<net::SendState>().tick == 15, is_first_right) << index;
            all[index].send(net::Request{net::Request::leave});
        }
        pass(10ms);
    }
}

TEST_F(RelayLogic, ALateComerGetsItsStateFromWhoeverAnswersOrIsToldThatNobodyDoes) {
    std::vector<Caller> all = start(2);
    pass(1s);
    Caller late = join(hello_to("A"));
    pass(5s);
    all[0].send(net::StatePiece{all[0].last<net::SendState>().transfer, 0, 5, 0, "stale"});
    all[1].send(net::StatePiece{all[1].last<net::SendState>().transfer, 30, 5, 0, "state"});
    EXPECT_EQ(late.all<net::StatePiece>().size(), 1);
    EXPECT_EQ(late.last<net::StatePiece>().bytes, "state");
    EXPECT_EQ(late.frames().begin()->first, 30);

    Caller later = join(hello_to("A"));
    pass(40s);
    EXPECT_THAT(later.refusal(), HasSubstr("nobody in the room could send"));
}

TEST(RelayAddresses, AreReadInEachFormOrRefused) {
    const auto url = [](std::string_view written) {
        return net::Address::parse(written).transform(&net::Address::url).value_or("refused");
    };
    EXPECT_EQ(url("127.0.0.1:80"), "ws://127.0.0.1:80");
    EXPECT_EQ(url("wss://example.com/a/b"), "wss://example.com:443/a/b");
    EXPECT_EQ(url("ws://[::1]:9/"), "ws://[::1]:9");
    for (const char* bad :
         {"", "host", "host:0", "host:65536", "host:1x", "a b:1", "http://a:1", "a:1/b\r\nc", "[::1:2"})
        EXPECT_EQ(url(bad), "refused") << bad;
    EXPECT_EQ(net::room_code(" ab-2_\r\n").value(), "AB-2_");
    EXPECT_FALSE(net::room_code("a&b"));
    EXPECT_EQ(net::plain_text("a\x1b[0m\xc0\x80\xe2\x80\xaeЁж", 7), "a[0mЁ");
}

}  // namespace
}  // namespace tactus::tests
