// Real sockets, on loopback alone.
#include <set>

#include <arpa/inet.h>
#include <unistd.h>

#include <tactus/sockets/dialer.hpp>
#include <tactus/sockets/relay.hpp>

#include "caller.hpp"
#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

/// All that comes back. It is empty if nothing listens.
std::string ask(std::uint16_t port, std::string_view request) {
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    std::string answer;
    if (connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
        send(socket, request.data(), request.size(), MSG_NOSIGNAL);
        std::array<char, 4096> piece{};
        for (ssize_t size = 0; (size = read(socket, piece.data(), piece.size())) > 0;)
            answer.append(piece.data(), size);
    }
    close(socket);
    return answer;
}

std::string page_at(std::uint16_t port, std::string_view path) {
    return ask(port, text("GET {} HTTP/1.0\r\n\r\n", path));
}

void prove_datagrams(Caller& caller) {
    caller.link->open_datagrams(caller.last<net::Welcome>().datagram_port);
    caller.send_datagram(net::Proof{});
    caller.send_datagram(net::Proof{caller.next<net::Challenge>().number});
    caller.next<net::Challenge>();
    caller.send_datagram(net::Ping{4});
    EXPECT_EQ(caller.next<net::Pong>().number, 4);
}

struct RelaySockets : testing::Test {
    std::unique_ptr<net::Dialer> dialer = net::make_socket_dialer();
    std::unique_ptr<net::Relay> relay = net::Relay::start({.most_connections = 8}).value();
    const net::Address address = relay->address();
};

TEST_F(RelaySockets, InputGoesByBothChannelsAndAStateInPiecesUntilTheRelaySaysGoodbye) {
    EXPECT_EQ(address.host, "127.0.0.1");
    Caller first(*dialer, hello_to("A", 1), address);
    first.next<net::Start>();
    prove_datagrams(first);
    first.send_datagram(net::Inputs{.first_tick = 0, .seats = 1, .samples = {"by datagram"}});
    EXPECT_FALSE(first.next<net::Frames>().frames.empty());

    Caller second(*dialer, hello_to("A"), address);
    constexpr std::uint32_t pieces = 64, size = pieces * net::state_piece_bytes;
    const std::uint32_t transfer = first.next<net::SendState>().transfer;
    for (std::uint32_t offset = 0; offset < size; offset += net::state_piece_bytes)
        first.send(net::StatePiece{transfer, 0, size, offset, std::string(net::state_piece_bytes, 's')});
    second.next<net::Frames>();
    EXPECT_EQ(second.all<net::StatePiece>().size(), pieces);
    EXPECT_THAT(page_at(address.port, "/counters"), HasSubstr("tactus_relay_states_passed_total 1\n"));

    relay.reset();
    EXPECT_EQ(second.next<net::Farewell>().reason, "the relay has been shut down");
    Caller after(*dialer, hello_to("A"), address);
    after.next<net::Welcome>();
    EXPECT_THAT(after.end.value_or(""), HasSubstr("refused"));
}

TEST_F(RelaySockets, ItAnswersAHealthCheckAndDropsWhatIsPastItsLimits) {
    EXPECT_THAT(page_at(address.port, "/health"),
                testing::AllOf(HasSubstr("200 OK"), testing::EndsWith("\r\n\r\nok\n")));
    EXPECT_THAT(page_at(address.port, "/<b>"), testing::AllOf(HasSubstr("404"), testing::Not(HasSubstr("<b>"))));
    EXPECT_EQ(ask(address.port, "GET /" + std::string(20'000, 'a')), "");
    EXPECT_THAT(net::Relay::start({.port = address.port}).error().message, HasSubstr(address.authority()));

    Caller large(*dialer, hello_to("B"), address);
    large.next<net::Welcome>();
    large.link->send(net::Channel::stream, std::string(net::most_message_bytes + 1, 'x'));
    large.next<net::Pong>();
    EXPECT_TRUE(large.end);
    std::vector<Caller> crowd;
    int welcomed = 0;
    while (crowd.size() < 10)
        welcomed += crowd.emplace_back(*dialer, hello_to(""), address).next<net::Welcome>().token != 0;
    EXPECT_THAT(welcomed, testing::AnyOf(7, 8));
}

/// The manual's configuration, with this test's ports and files.
std::string nginx_configuration(const ScratchFolder& folder,
                                std::span<const std::pair<std::string, std::string>> changes) {
    std::string site = read_file(TACTUS_SOURCES "/examples/relay.nginx.conf");
    for (const auto& [from, to] : changes) {
        EXPECT_TRUE(site.contains(from)) << from;
        for (std::size_t at = 0; (at = site.find(from, at)) != std::string::npos; at += to.size())
            site.replace(at, from.size(), to);
    }
    std::string paths;
    for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        paths += text("{}_temp_path {};\n", kind, folder / kind);
    return text("daemon off; master_process off; pid {}; events {{}}\nhttp {{\naccess_log off;\n{}{}}}\n",
                folder / "pid", paths, site);
}

TEST_F(RelaySockets, BehindNginxWithTlsACodeLeadsEveryoneToOneRelay) {
    const char* program = std::getenv("TACTUS_NGINX");
    if (!program) GTEST_SKIP() << "TACTUS_NGINX does not name nginx";
    const ScratchFolder folder;
    const std::string certificate = folder / "certificate.pem", key = folder / "key.pem";
    ASSERT_EQ(run_program({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                           "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out",
                           certificate})
                  .exit_code,
              0);
    const std::array relays{net::Relay::start({.code_prefix = "A"}).value(),
                            net::Relay::start({.code_prefix = "B"}).value()};
    const net::Address proxy{true, "127.0.0.1", address.port, "/relay"};
    relay.reset();
    const std::array<std::pair<std::string, std::string>, 5> changes{
        {{"127.0.0.1:7701", relays[0]->address().authority()},
         {"127.0.0.1:7702", relays[1]->address().authority()},
         {"listen 443", "listen " + proxy.authority()},
         {"/etc/ssl/relay.pem", certificate},
         {"/etc/ssl/private/relay.key", key}}};
    write_file(folder / "nginx.conf", nginx_configuration(folder, changes));
    RunningProgram nginx({program, "-e", "stderr", "-c", folder / "nginx.conf"});
    for (int tries = 0; tries < 3000 && page_at(proxy.port, "/").empty(); ++tries) usleep(10'000);

    {
        const std::unique_ptr<net::Dialer> unacquainted = net::make_socket_dialer();
        Caller caller(*unacquainted, hello_to(""), proxy);
        caller.next<net::Welcome>();
        EXPECT_THAT(caller.end.value_or(""), HasSubstr("certificate verify failed"));
    }
    setenv("SSL_CERT_FILE", certificate.c_str(), 1);

    std::set<std::uint16_t> used_by_made, used_by_named;
    for (int room = 0; room < 32; ++room) {
        const bool named = room >= 8;
        Caller first(*dialer, hello_to(named ? text("ROOM{}", room) : ""), proxy);
        const net::Welcome welcome = first.next<net::Welcome>();
        Caller second(*dialer, {.title = "game", .room = welcome.room, .seats = 1}, proxy);
        ASSERT_EQ(second.next<net::Welcome>().datagram_port, welcome.datagram_port)
            << second.end.value_or(second.refusal());
        EXPECT_TRUE(first.next<net::Start>().has_state);
        prove_datagrams(second);
        (named ? used_by_named : used_by_made).insert(welcome.datagram_port);
    }
    EXPECT_EQ(used_by_made.size(), 2);
    EXPECT_EQ(used_by_named.size(), 2);
}

}  // namespace
}  // namespace tactus::tests
