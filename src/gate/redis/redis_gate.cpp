#include "gate/redis/redis_gate.hpp"

#include <fmt/format.h>

#include <boost/endian/conversion.hpp>
#include <deque>

#include "gate/redis/client.hpp"
#include "gate/redis/scripts.hpp"
#include "sale/stored_form.hpp"

namespace seckill {
namespace {

// The layout of a lane is in common.lua.
constexpr std::size_t word_bytes = 8;
constexpr std::size_t head_bytes = 3 * word_bytes;

void append_word(std::string& out, std::uint64_t word) {
  std::array<unsigned char, word_bytes> bytes{};
  boost::endian::store_big_u64(bytes.data(), word);
  out.append(bytes.begin(), bytes.end());
}

PendingClaim read_head(std::string_view value) {
  if (value.size() < head_bytes) return {};
  const auto word = [&](std::size_t index) {
    return boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(value.data()) + index * word_bytes);
  };
  return {{static_cast<std::int64_t>(word(0))}, {word(1), word(2)}};
}

void append_claim(std::string& out, const Claim& claim) {
  out.reserve(128);
  for (const std::uint64_t word :
       {static_cast<std::uint64_t>(claim.id.value), claim.request.key, claim.request.fingerprint}) {
    append_word(out, word);
  }
  for (const Portion& portion : claim.portions) {
    out.append(portion.product.text()).append(1, '=');
    append_integer(out, portion.units);
    out += ' ';
  }
  out += '\n';
  record::append(out, claim);
}

std::optional<Claim> read_claim(std::string_view buyer, std::string_view value) {
  try {
    auto claim = record::decode<Claim>(value.substr(value.find('\n', head_bytes) + 1));
    if (claim.id && claim.id == read_head(value).id && claim.buyer == buyer && is_well_formed(claim)) return claim;
    return std::nullopt;
  } catch (const record::Damaged&) {
    return std::nullopt;
  }
}

std::optional<GateLevel> read_level(std::string_view product, std::string_view value) {
  const std::size_t space = value.find(' ');
  const auto available = parse_integer(value.substr(0, space));
  const auto revision = parse_integer(value.substr(space + 1));
  if (space == std::string_view::npos || !available || !revision) return std::nullopt;
  return GateLevel{ProductId::from_text(product), *available, *revision};
}

// The arguments of a script, with room for those that are made on the way.
class Arguments {
 public:
  explicit Arguments(const Lane& lane) { add_owned(std::to_string(lane.keep_for.count())); }

  void add(std::string_view word) { words.push_back(word); }
  void add_owned(std::string word) { add(owned_.emplace_back(std::move(word))); }

  redis::Words words;

 private:
  std::deque<std::string> owned_;
};

std::string key_of(const Lane& lane, std::string_view kind) {
  return fmt::format("seckill:{{{}}}:{}:{}", lane.activity.text(), kind, lane.session.text());
}

class RedisGate final : public Gate {
 public:
  explicit RedisGate(std::string_view url) : client_(redis::Address(url)) { probe(); }

  std::vector<Admission> admit(const Lane& lane, std::span<const Claim> claims) override {
    Arguments arguments(lane);
    for (const Claim& claim : claims) {
      std::string value;
      append_claim(value, claim);
      arguments.add(claim.buyer);
      arguments.add_owned(std::move(value));
    }
    const redis::Reply reply = run(redis::admit_script, lane, arguments);
    std::vector<Admission> admissions;
    admissions.reserve(claims.size());
    std::size_t next_other = 1;
    for (const char letter : reply.at(0)) {
      using enum Admission::Outcome;
      if (letter == 'b') {
        admissions.push_back({buyer_pending, read_head(reply.at(next_other++))});
      } else {
        admissions.push_back({letter == 'a' ? admitted : letter == 'c' ? contended : cold});
      }
    }
    return admissions;
  }

  std::vector<PendingClaim> find(const Lane& lane, std::span<const std::string_view> buyers) override {
    const std::string key = key_of(lane, "claims");
    redis::Words command{"HMGET", key};
    command.insert(command.end(), buyers.begin(), buyers.end());
    std::vector<PendingClaim> found;
    found.reserve(buyers.size());
    for (const std::string& value : client_.call(command)) found.push_back(read_head(value));
    return found;
  }

  void advance(const Lane& lane, std::span<const GateLevel> levels, std::span<const Claim* const> decided) override {
    Arguments arguments = with_levels(lane, "if-newer", levels);
    for (const Claim* claim : decided) {
      std::string id;
      append_word(id, claim->id.value);
      arguments.add(claim->buyer);
      arguments.add_owned(std::move(id));
    }
    run(redis::advance_script, lane, arguments);
  }

  void overwrite(const Lane& lane, std::span<const GateLevel> levels) override {
    run(redis::advance_script, lane, with_levels(lane, "overwrite", levels));
  }

  LaneContents inspect(const Lane& lane) override {
    const redis::Reply reply = run(redis::inspect_script, lane, Arguments(lane));
    const std::size_t first_claim = 1 + parse_integer<std::size_t>(reply.at(0)).value_or(0);
    LaneContents contents;
    for (std::size_t i = 1; i < first_claim; i += 2) {
      if (const auto level = read_level(reply[i], reply[i + 1])) contents.levels.push_back(*level);
    }
    Arguments unreadable(lane);
    for (std::size_t i = first_claim; i < reply.size(); i += 2) {
      auto claim = read_claim(reply[i], reply[i + 1]);
      claim ? contents.claims.push_back(std::move(*claim)) : unreadable.add(reply[i]);
    }
    if (unreadable.words.size() > 1) run(redis::inspect_script, lane, unreadable);
    return contents;
  }

  // The keys expire by themselves.
  void keep_only(std::span<const Lane>) override { probe(); }

 private:
  // Unlike PING, a script with this first line is refused wherever writes are: out of memory, or on a replica.
  void probe() { client_.run_script("#!lua\nreturn 1", {}, {}); }

  static Arguments with_levels(const Lane& lane, std::string_view mode, std::span<const GateLevel> levels) {
    Arguments arguments(lane);
    arguments.add(mode);
    arguments.add_owned(std::to_string(levels.size()));
    for (const GateLevel& level : levels) {
      arguments.add_owned(level.product.text());
      arguments.add_owned(fmt::format("{} {}", level.available, level.revision));
    }
    return arguments;
  }

  redis::Reply run(std::string_view script, const Lane& lane, const Arguments& arguments) {
    const std::array keys{key_of(lane, "stock"), key_of(lane, "pending"), key_of(lane, "claims")};
    return client_.run_script(script, keys, arguments.words);
  }

  redis::Client client_;
};

}  // namespace

std::unique_ptr<Gate> make_redis_gate(std::string_view url) { return std::make_unique<RedisGate>(url); }

}  // namespace seckill
