#include "io/sealed_entry.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <algorithm>

#include "io/owned.h"
#include "io/text.h"

namespace farside {
namespace {

// Sealed bytes are a nonce, a tag, and then, in AES-256-GCM: the time, the variant, the headers, a zero and the body.
constexpr std::size_t kNonceBytes = 12;
constexpr std::size_t kTagBytes = 16;
constexpr std::size_t kFrontBytes = kNonceBytes + kTagBytes;

Bytes digest(std::string_view purpose, std::string_view name) {
  const std::string text = std::string(purpose).append(name);
  Bytes hash(32);
  EVP_Digest(text.data(), text.size(), hash.data(), nullptr, EVP_sha256(), nullptr);
  return hash;
}

/// Encrypts in place and writes the tag, or decrypts in place and checks it.
bool applyCipher(std::string_view name, Bytes& bytes, bool encrypt) {
  const Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> owned(EVP_CIPHER_CTX_new());
  EVP_CIPHER_CTX* cipher = owned.get();
  std::uint8_t* tag = bytes.data() + kNonceBytes;
  std::uint8_t* text = bytes.data() + kFrontBytes;
  int size = static_cast<int>(bytes.size() - kFrontBytes);
  return EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), nullptr, digest("key:", name).data(), bytes.data(), encrypt) >
             0 &&
         EVP_CipherUpdate(cipher, text, &size, text, size) > 0 &&
         (encrypt || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, kTagBytes, tag) > 0) &&
         EVP_CipherFinal_ex(cipher, text, &size) > 0 &&
         (!encrypt || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, kTagBytes, tag) > 0);
}

}  // namespace

Bytes labelOf(std::string_view name) { return digest("label:", name); }

Bytes seal(std::string_view name, const CacheEntry& entry) {
  std::string head = fmt::format("{}\n{}\n", static_cast<std::uint64_t>(entry.receivedS * 1000), entry.variant);
  for (const auto& [header, value] : entry.headers) head += fmt::format("{}: {}\n", header, value);
  head += '\0';

  Bytes bytes(kFrontBytes + head.size() + entry.body.size());
  std::ranges::copy(entry.body, std::ranges::copy(head, bytes.begin() + kFrontBytes).out);
  if (RAND_bytes(bytes.data(), kNonceBytes) <= 0 || !applyCipher(name, bytes, true)) bytes.clear();
  return bytes;
}

std::optional<CacheEntry> unseal(std::string_view name, ByteView sealed) {
  CacheEntry entry{.body = Bytes(sealed.begin(), sealed.end())};
  if (sealed.size() <= kFrontBytes || !applyCipher(name, entry.body, false)) return std::nullopt;

  const auto [head, body] = splitOnce(asText(entry.body).substr(kFrontBytes), '\0');
  const std::vector<std::string_view> lines = splitList(head, '\n');
  if (lines.size() < 2) return std::nullopt;
  entry.receivedS = static_cast<double>(parseUnsigned(lines[0]).value_or(0)) / 1000;
  entry.variant = parseUnsigned(lines[1]).value_or(0);
  for (std::size_t i = 2; i < lines.size(); ++i) addHeaderLine(entry.headers, lines[i]);
  entry.body.erase(entry.body.begin(), entry.body.end() - std::ssize(body));
  return entry;
}

}  // namespace farside
