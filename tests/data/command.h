#pragma once

#include "cli/cli.h"

namespace farside::test {

/// Runs the program with a cache folder of its own.
class Command : public Cli {
 protected:
  Ran farside(const Words& arguments) const { return run(arguments, {"FARSIDE_CACHE=" + cache().string()}); }
  std::filesystem::path cache() const { return folder.path() / "my cache"; }

  json height(Words arguments) const {
    arguments.insert(arguments.begin(), {"height", "--json"});
    const Ran ran = farside(arguments);
    EXPECT_EQ(ran.exitCode, 0) << ran.errors;
    return json::parse(ran.out);
  }
};

}  // namespace farside::test
