// SQLite's log, with readers in the way of its checkpoints and a disk that fails during them.
#include <gtest/gtest.h>

#include "base/files.hpp"
#include "ledger/sqlite/database.hpp"
#include "ledger/sqlite/folder.hpp"
#include "simulation/faulty_disk.hpp"

namespace seckill::simulation {
namespace {

using enum FaultyDisk::State;
using enum sql::Access;

// Enough pages for a checkpoint to be due.
constexpr std::size_t large = 3'000'000;

class Log : public testing::Test {
 protected:
  void store(std::int64_t id, const std::string& bytes) {
    sql::Scope scope(*writer, write);
    writer->run("REPLACE INTO activities VALUES (?, ?)", {id, bytes});
    scope.commit();
  }

  bool has(std::int64_t id, const std::string& bytes) {
    return sql::ask_integer(*database->connect(read), "SELECT record = ? FROM activities WHERE id = ?", {bytes, id});
  }

  std::unique_ptr<sql::Connection> reader_with_snapshot() {
    auto reader = database->connect(read);
    reader->begin(read);
    reader->run("SELECT id FROM meta");
    return reader;
  }

  void cut_power() {
    disk.state = off;
    writer.reset();
    disk.lose_power([] { return false; });
    disk.state = sound;
    writer = database->connect(write);
  }

  std::string log_bytes() const { return read_file(sql::ledger_file(folder.path()) += "-wal"); }

  ScratchFolder folder;
  FaultyDisk disk;
  std::unique_ptr<sql::Database> database = sql::open_sqlite(folder.path());
  std::unique_ptr<sql::Connection> writer = database->connect(write);
};

TEST_F(Log, ACheckpointThatAReaderCutsShortLeavesEveryPageReadable) {
  store(1, std::string(large / 2, 'a'));
  const auto reader = reader_with_snapshot();
  store(2, std::string(large, 'b'));
  writer->maintain();
  EXPECT_TRUE(has(1, std::string(large / 2, 'a')));
  EXPECT_TRUE(has(2, std::string(large, 'b')));
}

TEST_F(Log, AFailedSyncLosesNothingThatAnEarlierCheckpointCopied) {
  store(1, std::string(large / 2, 'a'));
  auto reader = reader_with_snapshot();
  store(2, std::string(large, 'b'));
  writer->maintain();
  reader.reset();
  // The first sync is the log's.
  disk.before_each = [&, left = 2]() mutable { disk.state = --left == 0 ? failing_syncs : disk.state; };
  EXPECT_FALSE(writer->empty_log());
  disk.state = sound;
  EXPECT_TRUE(writer->empty_log());
  store(3, "later");
  cut_power();
  EXPECT_TRUE(has(1, std::string(large / 2, 'a')));
}

TEST_F(Log, WhatWasRolledBackIsNeverWrittenOverAnotherWritersCommit) {
  const auto outsider = database->connect(write);
  {
    const sql::Scope undone(*writer, write);
    writer->run("INSERT INTO activities VALUES (1, zeroblob(10000000))");
  }
  outsider->run("INSERT INTO activities VALUES (2, ?)", {std::string(large, 'b')});
  store(3, "later");
  EXPECT_TRUE(has(2, std::string(large, 'b')));
}

TEST_F(Log, ACheckpointThatFailsAtAnyPointLosesNothing) {
  char letter = 'a';
  for (const FaultyDisk::State fault : {full, failing_syncs}) {
    for (const int failing_step : {1, 2, 20, 400, 725, 735}) {
      const std::string bytes(large, ++letter);
      store(1, bytes);
      disk.before_each = [&, left = failing_step]() mutable { disk.state = --left == 0 ? fault : disk.state; };
      writer->maintain();
      EXPECT_EQ(std::exchange(disk.state, sound), fault) << failing_step;
      disk.before_each = [] {};
      store(2, "later");
      EXPECT_TRUE(has(1, bytes)) << failing_step;
      cut_power();
      EXPECT_TRUE(has(1, bytes)) << failing_step;
    }
  }
}

TEST_F(Log, ItIsEmptiedOnlyOnceItsReaderHasGone) {
  store(1, "Secret Lane");
  auto reader = reader_with_snapshot();
  store(1, "");
  EXPECT_FALSE(writer->empty_log());
  EXPECT_TRUE(log_bytes().contains("Secret Lane"));
  reader.reset();
  EXPECT_TRUE(writer->empty_log());
  EXPECT_EQ(log_bytes(), "");
}

TEST_F(Log, AStartBesideAReaderDoesNotBuildOnAFailedSync) {
  store(1, "kept");
  disk.state = failing_syncs;
  EXPECT_THROW(store(2, "never acknowledged"), sql::Error);
  disk.state = off;
  writer.reset();
  disk.state = sound;
  auto backup = reader_with_snapshot();
  writer = database->connect(write);
  store(3, "acknowledged");
  backup.reset();
  cut_power();
  EXPECT_TRUE(has(3, "acknowledged"));
}

}  // namespace
}  // namespace seckill::simulation
