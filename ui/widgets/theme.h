#pragma once

#include "core/profile/counts/inventory.h"

#include <QColor>

namespace pathlens::ui {

enum class Theme : std::uint8_t { Light, Dark };

/// Sets Fusion and the theme's palette for the whole application. Widgets that keep colours get a PaletteChange event.
void applyTheme(Theme theme);
[[nodiscard]] Theme currentTheme();

/// The colours that have a meaning, beyond those of the palette. Each is legible as text in the current theme.
enum class Tone : std::uint8_t { Accent, Required, Variant, Optional, Warning, Danger };

[[nodiscard]] QColor colorOf(Tone tone);
[[nodiscard]] Tone toneOf(PathClass pathClass);

/// A shape for each class, so that colour never carries it alone.
[[nodiscard]] QString glyphOf(PathClass pathClass);

/// The colour of secondary text.
[[nodiscard]] QColor dimColor();

/// A colour at an opacity from 0 to 1.
[[nodiscard]] QColor faded(QColor color, float opacity);

} // namespace pathlens::ui
