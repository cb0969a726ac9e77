#include "io/sqlite_store.h"

#include <gtest/gtest.h>

#include <future>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

#include "io/client.h"

namespace farside::test {
namespace {

constexpr std::size_t kBodyBytes = 50'000;

CacheEntry entryOf(int number) { return {.body = Bytes(kBodyBytes, static_cast<std::uint8_t>(number))}; }

class Store : public testing::Test {
 protected:
  std::unique_ptr<CacheStore> open() const { return makeSqliteStore(folder.path(), limitBytes); }

  void put(int first, int end) const {
    const auto store = open();
    for (int i = first; i < end; ++i) store->put(std::to_string(i), entryOf(i));
  }

  /// How many of these entries are there. Any that is must be right.
  int countKept(int first, int end) const {
    const auto store = open();
    int kept = 0;
    for (int i = first; i < end; ++i) {
      const auto found = std::make_shared<std::promise<std::optional<CacheEntry>>>();
      store->find(std::to_string(i), std::make_shared<Ticket>(),
                  [found](auto entry) { found->set_value(std::move(entry)); });
      const std::optional<CacheEntry> entry = found->get_future().get();
      EXPECT_TRUE(!entry || entry->body == entryOf(i).body) << i;
      kept += entry ? 1 : 0;
    }
    return kept;
  }

  const TempFolder folder;
  std::uint64_t limitBytes = 1 << 30;
};

TEST_F(Store, EvictsTheLeastRecentlyUsedToStayInItsLimit) {
  limitBytes = 1 << 20;
  put(0, 15);
  EXPECT_EQ(countKept(0, 1), 1);
  put(15, 25);
  EXPECT_LE(contentsOf(folder.path()).size(), limitBytes);
  EXPECT_EQ(countKept(0, 1), 1);
  EXPECT_EQ(countKept(1, 5), 0);
  EXPECT_EQ(countKept(15, 25), 10);
}

TEST_F(Store, GivesNothingWrongFromADamagedFileAndMendsIt) {
  for (const std::size_t damagedAt : {0, 8192, 40'000, 100'000}) {
    put(0, 5);
    std::string bytes = contentsOf(folder.path());
    folder.write("http-1.sqlite", bytes.replace(damagedAt, 20'000, noise(damagedAt, 20'000)));
    EXPECT_LT(countKept(0, 5), 5);
    put(0, 5);
    EXPECT_EQ(countKept(0, 5), 5) << damagedAt;
  }
}

#ifndef _WIN32

pid_t inAnotherProcess(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  work();
  _exit(0);
}

int statusOf(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST_F(Store, IsSharedBySeveralProcesses) {
  std::array<pid_t, 4> children{};
  for (int i = 0; i < 4; ++i) children[i] = inAnotherProcess([&] { put(10 * i, 10 * i + 20); });
  for (const pid_t child : children) EXPECT_EQ(statusOf(child), 0);
  EXPECT_EQ(countKept(0, 50), 50);
}

TEST_F(Store, SurvivesBeingKilledWhileWriting) {
  put(0, 10);
  for (int round = 0; round < 8; ++round) {
    const pid_t child = inAnotherProcess([&] {
      while (true) put(5, 40);
    });
    ASSERT_GT(child, 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(5 + 11 * round));
    kill(child, SIGKILL);
    EXPECT_NE(statusOf(child), 0);
    EXPECT_GE(countKept(0, 40), 10);
  }
  put(40, 45);
  EXPECT_EQ(countKept(40, 45), 5);
}

TEST_F(Store, SurvivesADiskThatTakesNoMore) {
  put(0, 3);
  const pid_t child = inAnotherProcess([&] {
    const rlimit room{400'000, 400'000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &room);
    put(3, 40);
  });
  EXPECT_EQ(statusOf(child), 0);
  EXPECT_EQ(countKept(0, 3), 3);
  EXPECT_LT(countKept(3, 40), 37);
  put(3, 40);
  EXPECT_EQ(countKept(0, 40), 40);
}

#endif

}  // namespace
}  // namespace farside::test
