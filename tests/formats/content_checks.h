#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "formats/content.h"
#include "support/glb_builder.h"

namespace farside::test {

/// Leaves a glTF's axes as they are, so that expected values read like the input.
inline const ContentSettings kZUp{.gltfUpAxis = UpAxis::Z};

/// Fails the test if there is any problem, or if the model breaks a promise.
Model decodeClean(ByteView bytes, const ContentSettings& settings = kZUp, const Attachments& attachments = {});

/// The error, or else all the problems, as `where: message` lines.
std::string faultsOf(ByteView bytes, const Attachments& attachments = {});

/// Which promise of model.h a model breaks. Empty if it keeps them all.
std::string brokenPromise(const Model& model);

/// Every point, and every corner of every triangle, of every instance, in the model's frame.
std::vector<glm::dvec3> placedVertices(const Model& model);

void expectNear(const std::vector<glm::dvec3>& actual, const std::vector<glm::dvec3>& expected,
                double tolerance = 1e-6);

inline const Primitive& firstPrimitive(const Model& model) { return model.meshes.at(0).primitives.at(0); }

inline nlohmann::json parse(const std::string& text) { return nlohmann::json::parse(text); }

}  // namespace farside::test
