#pragma once

#include "core/export/schema/structure.h"

namespace pathlens::inferred {

/// An element, or a group of them, in an XSD's content model.
struct Particle {
    enum class Form : std::uint8_t { Element, Sequence, Choice, All };

    Form form = Form::Sequence;
    const Slot* slot = nullptr; ///< For an Element.
    bool isOptional = false;
    bool repeats = false;
    std::vector<Particle> parts;
};

/// A deterministic model that every instance of the shape fits. It has no parts if the shape has no child elements.
[[nodiscard]] Particle contentModel(const InferredShape& shape, bool mayUseAll);

} // namespace pathlens::inferred
