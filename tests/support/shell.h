#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "support/fixtures.h"

// POSIX only.
namespace farside::test {

using Words = std::vector<std::string>;

/// Empty if the file is absent.
inline std::string textOf(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

inline std::string shellWord(const std::string& word) {
  std::string text = " '";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

struct Ran {
  int exitCode = -1;
  std::string out;
  std::string errors;
};

/// Runs a program, with each word reaching it as it is.
inline Ran runIn(const std::filesystem::path& folder, const Words& words) {
  const TempFolder logs;
  std::string command = "cd" + shellWord(folder) + " &&";
  for (const std::string& word : words) command += shellWord(word);
  command += " >" + shellWord(logs.path() / "out") + " 2>" + shellWord(logs.path() / "errors");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, textOf(logs.path() / "out"), textOf(logs.path() / "errors")};
}

}  // namespace farside::test
