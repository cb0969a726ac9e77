#include "tiles/loader.h"

#include <fmt/format.h>

#include <set>

#include "io/url.h"
#include "tiles/footprint_city.h"
#include "tiles/implicit.h"
#include "tiles/placement.h"
#include "tiles/tileset.h"

namespace farside {
namespace {

std::string_view kindName(ContentKind kind) {
  switch (kind) {
    case ContentKind::B3dm:
      return "b3dm";
    case ContentKind::I3dm:
      return "i3dm";
    case ContentKind::Pnts:
      return "pnts";
    case ContentKind::Cmpt:
      return "cmpt";
    default:
      return "gltf";
  }
}

/// Nothing for a link that is made, not fetched.
std::optional<std::string> uriOf(const Link& link) {
  if (const auto* file = std::get_if<FileTarget>(&link.target)) return file->uri;
  const auto* implicit = std::get_if<ImplicitTarget>(&link.target);
  if (implicit != nullptr && !implicit->subtree) return subtreeUri(*implicit);
  return std::nullopt;
}

/// An empty reference is the document itself, whose URL the fetcher may have made up.
Result<std::string> resolve(const std::string& base, const std::string& uri) {
  return uri.empty() ? base : resolveUrl(base, uri);
}

Branch branchOfLoneModel(const Model& model, Link place) {
  place.bounds = boundsOfModel(model);
  const Ellipsoid& ellipsoid = place.document->ellipsoid;
  if (isNearSurface(place.bounds.centreM, ellipsoid)) {
    place.bounds = boundsOfModel(model, enuAxesAt(ellipsoid.toGeodetic(place.bounds.centreM)));
  }
  place.depth = 1;
  Branch branch{.tiles = {Tile{}}, .document = place.document};
  branch.describe(0, place);
  branch.addLink(0, place, FileTarget{});
  return branch;
}

}  // namespace

std::string whereIn(const std::string& file, const std::string& field) {
  return field.empty() ? file : file + ": " + field;
}

std::string linkName(const Link& link) {
  const Result<std::string> url = resolve(link.document->url, uriOf(link).value_or(""));
  return displayUrl(url && !isDataUrl(*url) ? *url : link.document->url);
}

/// One link's way from its URL, through any files that it draws on, to its result.
class Loader::Job : public std::enable_shared_from_this<Job> {
 public:
  Job(std::shared_ptr<Loader> loader, Link link, std::shared_ptr<const Ticket> ticket, Done done)
      : loader_(std::move(loader)), link_(std::move(link)), ticket_(std::move(ticket)), done_(std::move(done)) {}

  void start() {
    const std::optional<std::string> uri = uriOf(link_);
    if (!uri) return decodeLater();
    fetch(link_.document->url, *uri, [](Job& job, Result<Reply> reply) {
      job.file_ = std::move(reply);
      job.decodeLater();
    });
  }

 private:
  void fetch(const std::string& base, const std::string& uri, std::function<void(Job&, Result<Reply>)> then) {
    const Result<std::string> url = resolve(base, uri);
    if (!url) return then(*this, url.error());
    loader_->gate_->pass([&] {
      loader_->fetcher_->fetch(*url, ticket_, [self = shared_from_this(), then = std::move(then)](Result<Reply> reply) {
        then(*self, std::move(reply));
      });
    });
  }

  void fetchAttachments(const std::vector<std::string>& uris) {
    const std::set<std::string> distinct(uris.begin(), uris.end());
    const std::string base = isDataUrl(file_->url) ? link_.document->url : file_->url;
    awaited_ = distinct.size();
    for (const std::string& uri : distinct) {
      fetch(base, uri, [uri](Job& job, Result<Reply> reply) {
        std::unique_lock lock(job.mutex_);
        job.attachments_.emplace(uri, reply ? Result<Bytes>(std::move(reply->body)) : reply.error());
        const bool last = --job.awaited_ == 0;
        lock.unlock();
        if (last) job.decodeLater();
      });
    }
  }

  void decodeLater() {
    loader_->gate_->submit(ticket_->priority, [self = shared_from_this()] {
      if (self->ticket_->cancelled) return;
      if (std::optional<Result<Loaded>> result = self->tryDecode()) self->done_(std::move(*result));
    });
  }

  std::optional<Result<Loaded>> tryDecode() {
    const std::string name = linkName(link_);
    if (!file_) return Error(name, file_.error().message());
    Result<std::optional<Loaded>> decoded = attemptOn(name, [&] { return decode(); });
    if (!decoded) return decoded.error();
    if (!*decoded) return std::nullopt;
    Loaded& loaded = **decoded;
    loaded.name = name;
    loaded.fileBytes = file_->body.size();
    for (const auto& [uri, bytes] : attachments_) loaded.fileBytes += bytes ? bytes->size() : 0;
    if (loaded.branch) std::ranges::move(loaded.branch->problems, std::back_inserter(loaded.problems));
    for (Problem& problem : loaded.problems) problem.where = whereIn(name, problem.where);
    return std::move(loaded);
  }

  /// Nothing if it has gone to fetch more.
  std::optional<Loaded> decode() {
    if (const auto* error = std::get_if<Error>(&link_.target)) throw Error(*error);
    if (const auto* generated = std::get_if<GeneratedTarget>(&link_.target)) {
      return Loaded{.model = generated->tileset->build(generated->tile), .kind = "generated"};
    }
    if (const auto* implicit = std::get_if<ImplicitTarget>(&link_.target)) return decodeImplicit(*implicit);
    if (link_.depth == 0 && looksLikeFootprints(file_->body)) {
      const auto city = *openFootprints(file_->body, linkName(link_), link_.document->ellipsoid, loader_->ground_);
      return Loaded{.branch = branchOfGenerated(city, link_), .kind = "footprints"};
    }
    const ContentKind kind = identifyContent(file_->body);
    if (kind == ContentKind::Tileset) return decodeTileset();
    return decodeModel(kind);
  }

  std::optional<Loaded> decodeImplicit(ImplicitTarget target) {
    if (target.subtree) return Loaded{.branch = expandImplicit(target, link_)};
    DecodedSubtree decoded = decodeSubtree(file_->body, attachments_, target);
    if (!decoded.subtree) {
      fetchAttachments(decoded.missingUris);
      return std::nullopt;
    }
    target.subtree = std::move(decoded.subtree);
    return Loaded{.branch = expandImplicit(target, link_), .kind = "subtree"};
  }

  Loaded decodeTileset() {
    const std::string& url = isDataUrl(file_->url) ? link_.document->url : file_->url;
    // The outermost document is not a file: it only holds the source's defaults.
    for (const Document* above = link_.document.get(); above->referrer; above = above->referrer.get()) {
      if (above->url != file_->url) continue;
      throw Error("", fmt::format("is part of a cycle of external tilesets; remove the link to it from {}",
                                  displayUrl(link_.document->url)));
    }
    return {.branch = readTileset(file_->body, url, link_), .kind = "tileset"};
  }

  std::optional<Loaded> decodeModel(ContentKind kind) {
    const Document& document = *link_.document;
    DecodedContent decoded =
        *decodeContent(file_->body, attachments_, {document.gltfUpAxis, document.ellipsoid, link_.sourceFromTile});
    if (!decoded.missingUris.empty()) {
      fetchAttachments(decoded.missingUris);
      return std::nullopt;
    }
    Loaded loaded{.model = std::move(decoded.model),
                  .kind = kindName(kind),
                  .problems = std::move(decoded.problems),
                  .extensions = std::move(decoded.extensions)};
    if (link_.depth == 0) loaded.branch = branchOfLoneModel(*loaded.model, link_);
    return loaded;
  }

  std::shared_ptr<Loader> loader_;
  Link link_;
  std::shared_ptr<const Ticket> ticket_;
  Done done_;
  Result<Reply> file_ = Reply{};
  std::mutex mutex_;
  Attachments attachments_;
  std::size_t awaited_ = 0;
};

void Loader::open(const Ellipsoid& body, std::shared_ptr<const Ticket> ticket, Done done) {
  auto defaults = std::make_shared<Document>(Document{.url = fetcher_->rootUrl(), .ellipsoid = body});
  load({.target = FileTarget{}, .document = std::move(defaults)}, std::move(ticket), std::move(done));
}

void Loader::load(Link link, std::shared_ptr<const Ticket> ticket, Done done) {
  std::make_shared<Job>(shared_from_this(), std::move(link), std::move(ticket), std::move(done))->start();
}

void Loader::close() {
  gate_->shut();
  fetcher_.reset();
}

}  // namespace farside
