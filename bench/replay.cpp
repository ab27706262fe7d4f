// Sends prepared HTTP requests to a loopback port, one at a time on each connection.
// Usage: replay PORT CONNECTIONS SECONDS keep|reconnect < REQUESTS > ANSWERS
// Each request ends with a NUL. With SECONDS above 0 they are repeated for that long, and bodies are left out.
// Prints the seconds taken, then "STATUS MICROSECONDS BODY" for each request, in the order of sending.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

namespace {

using Stopwatch = std::chrono::steady_clock;
constexpr int patience_milliseconds = 60'000;

struct Answer {
  int status = 0;
  long microseconds = 0;
  std::string body;
};

struct Client {
  int socket = -1;
  Answer* answer = nullptr;
  Stopwatch::time_point sent_at;
  std::string received;
};

void require(bool holds, const char* what) {
  if (holds) return;
  std::perror(what);
  std::exit(1);
}

void connect_to(int port, int poller, Client& client) {
  client.socket = socket(AF_INET, SOCK_STREAM, 0);
  // Closing with a reset leaves no TIME_WAIT to use up the local ports.
  const linger reset{1, 0};
  setsockopt(client.socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  require(connect(client.socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0, "connect");
  epoll_event event{EPOLLIN, {&client}};
  epoll_ctl(poller, EPOLL_CTL_ADD, client.socket, &event);
}

// Returns whether the answer is whole.
bool receive(Client& client, bool keep_body) {
  static std::array<char, 1 << 16> buffer;
  const ssize_t size = read(client.socket, buffer.data(), buffer.size());
  require(size > 0, "the server closed a connection");
  std::string& text = client.received.append(buffer.data(), size);
  const std::size_t head = text.find("\r\n\r\n");
  if (head == std::string::npos) return false;
  const std::size_t length = std::strtoul(&text.at(text.find("Content-Length:") + 15), nullptr, 10);
  if (text.size() < head + 4 + length) return false;
  *client.answer = {std::atoi(&text[9]), (Stopwatch::now() - client.sent_at) / std::chrono::microseconds(1),
                    keep_body ? text.substr(head + 4) : ""};
  text.clear();
  return true;
}

}  // namespace

int main(int, char** argv) {
  std::ios::sync_with_stdio(false);
  const int port = std::atoi(argv[1]);
  const std::chrono::duration<double> repeat_for(std::atof(argv[3]));
  const bool once = repeat_for.count() == 0;
  const bool reconnect = argv[4] == std::string("reconnect");
  std::vector<std::string> requests;
  for (std::string request; std::getline(std::cin, request, '\0');) requests.push_back(request);

  const int poller = epoll_create1(0);
  std::vector<Client> clients(std::min<std::size_t>(std::atoi(argv[2]), once ? requests.size() : SIZE_MAX));
  for (Client& client : clients) connect_to(port, poller, client);

  std::deque<Answer> answers;
  std::size_t under_way = 0;
  const auto began = Stopwatch::now();
  const auto send_next = [&](Client& client) {
    client.sent_at = Stopwatch::now();
    if (once ? answers.size() == requests.size() : client.sent_at - began >= repeat_for) return;
    if (reconnect) {
      close(client.socket);
      connect_to(port, poller, client);
    }
    const std::string& request = requests[answers.size() % requests.size()];
    client.answer = &answers.emplace_back();
    require(write(client.socket, request.data(), request.size()) == std::ssize(request), "write");
    ++under_way;
  };
  for (Client& client : clients) send_next(client);
  for (std::array<epoll_event, 256> events; under_way > 0;) {
    const int ready = epoll_wait(poller, events.data(), events.size(), patience_milliseconds);
    require(ready > 0, "no answer came");
    for (int i = 0; i < ready; ++i) {
      Client& client = *static_cast<Client*>(events[i].data.ptr);
      if (!receive(client, once)) continue;
      --under_way;
      send_next(client);
    }
  }

  std::cout << std::chrono::duration<double>(Stopwatch::now() - began).count() << '\n';
  for (const Answer& answer : answers) {
    std::cout << answer.status << ' ' << answer.microseconds << ' ' << answer.body << '\n';
  }
}
