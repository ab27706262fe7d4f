#pragma once

#include <span>
#include <stdexcept>

#include "sale/buying/claim.hpp"

namespace seckill {

// One session's part of the gate.
struct Lane {
  ActivityId activity;
  SessionId session;
  // How much longer it is needed.
  Duration keep_for{};
};

// What the ledger had available of a product at one revision.
struct GateLevel {
  ProductId product;
  Units available = 0;
  std::int64_t revision = 0;

  bool operator==(const GateLevel&) const = default;
};

struct PendingClaim {
  OrderId id;
  RequestKey request;
};

struct Admission {
  enum class Outcome {
    admitted,
    // The buyer has another claim pending: `other`.
    buyer_pending,
    // The level, less what pending claims take, is too low.
    contended,
    // The gate has no level for a product. That is neither full stock nor sold out.
    cold,
  };

  Outcome outcome = Outcome::admitted;
  PendingClaim other;
};

struct GateError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// It has no room for more claims, but does everything else, by which room comes back.
struct GateFull : GateError {
  using GateError::GateError;
};

// Keeps from the ledger the claims that it could only refuse, and is the queue of those that wait for its verdict.
// A buyer has one claim pending in a lane at a time, so parallel requests can neither pass a limit nor double a key.
// The gate refuses nobody for good, and the ledger does not trust it: whatever it loses is put back from the ledger.
//
// One thread uses it. Each call is atomic, is safe to repeat, and throws GateError when its outcome is unknown.
class Gate {
 public:
  virtual ~Gate() = default;

  // Admits each claim whole or not at all, in order.
  virtual std::vector<Admission> admit(const Lane& lane, std::span<const Claim> claims) = 0;

  // Each buyer's pending claim; its id is nothing where there is none.
  virtual std::vector<PendingClaim> find(const Lane& lane, std::span<const std::string_view> buyers) = 0;

  // Takes the levels that are no older than its own, and drops claims that have their verdict.
  virtual void advance(const Lane& lane, std::span<const GateLevel> levels, std::span<const Claim* const> decided) = 0;

  // Takes the levels whatever their revision.
  virtual void overwrite(const Lane& lane, std::span<const GateLevel> levels) = 0;

  // The levels that it has of these products.
  virtual std::vector<GateLevel> levels(const Lane& lane, std::span<const ProductId> products) = 0;

  // The pending claims. Counts afresh the units that they take.
  virtual std::vector<Claim> recount(const Lane& lane) = 0;

  // Every session that has a claim pending, and perhaps some others. The cost does not grow with the idle ones.
  virtual std::vector<SessionId> sessions_with_claims() = 0;

  // Called about once a second: finds out whether the gate could admit, and lets lanes go whose time is up.
  // If `sessions_with_claims` has lost one of these lanes, five calls bring it back.
  virtual void keep_only(std::span<const Lane> lanes) = 0;
};

}  // namespace seckill
