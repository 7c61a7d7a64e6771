#include "ui/widgets/theme.h"

#include "core/base/text.h"
#include "core/summary/matrix.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace pathlens::ui {
namespace {

struct Shades {
    QRgb light;
    QRgb dark;

    [[nodiscard]] QColor in(Theme theme) const { return theme == Theme::Dark ? dark : light; }
};

constexpr std::array<Shades, 6> toneShades{{
    {0x2563b8, 0x6aa7f5}, // Accent
    {0x1b7a4b, 0x5fc990}, // Required
    {0x7c43bd, 0xc49bf5}, // Variant
    {0x56657a, 0xa3b0c2}, // Optional
    {0x9a5b00, 0xf0b354}, // Warning
    {0xb92d2d, 0xf58a8a}, // Danger
}};

/// Fusion without its icons on dialog buttons, which follow neither theme.
class PlainFusion : public QProxyStyle {
public:
    PlainFusion() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        // Fusion outlines a check box or menu with a darker shade of the window, which a dark theme does not show.
        if ((element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck || element == PE_PanelMenu) &&
            currentTheme() == Theme::Dark) {
            painter->save();
            painter->setPen(dimColor());
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        QProxyStyle::drawControl(element, option, painter, widget);
        // Fusion's shades hardly tell the current tab in a dark theme.
        if (element == CE_TabBarTabShape && option->state.testFlag(State_Selected))
            painter->fillRect(option->rect.x() + 1, option->rect.y(), option->rect.width() - 2, 2,
                              colorOf(Tone::Accent));
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        // Narrower tabs keep all the panels in one row on a small screen, also with a large font.
        const int pixels = QProxyStyle::pixelMetric(metric, option, widget);
        return metric == PM_TabBarTabHSpace ? pixels * 3 / 4 : pixels;
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        // Fusion darkens the window's colour for this too.
        if (hint == SH_Table_GridLineColor)
            return static_cast<int>(Shades{0xdde1e7, 0x383d45}.in(currentTheme()).rgba());
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
    }
};

QPalette paletteOf(Theme theme)
{
    QPalette palette(Shades{0xf6f7f9, 0x363a42}.in(theme), Shades{0xf1f3f6, 0x2a2d33}.in(theme));
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, Shades shades) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, shades.in(theme));
    };
    set({QPalette::Base, QPalette::ToolTipBase}, {0xffffff, 0x1e2025});
    set({QPalette::AlternateBase}, {0xf7f8fa, 0x23262b});
    set({QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}, {0x1c2128, 0xe4e7ec});
    set({QPalette::PlaceholderText}, {0x646d7a, 0x9aa3b0});
    set({QPalette::Highlight}, {0x2563b8, 0x2f5f9f});
    set({QPalette::HighlightedText}, {0xffffff, 0xffffff});
    set({QPalette::Mid}, {0xc5cad2, 0x4a505a});
    set({QPalette::Link, QPalette::LinkVisited}, toneShades[indexOf(Tone::Accent)]);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, Shades{0x99a0aa, 0x737b87}.in(theme));
    return palette;
}

} // namespace

void applyTheme(Theme theme)
{
    if (!dynamic_cast<PlainFusion*>(QApplication::style()))
        QApplication::setStyle(new PlainFusion);
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(QApplication::palette());
}

Theme currentTheme()
{
    return QApplication::palette().color(QPalette::Window).lightness() < 128 ? Theme::Dark : Theme::Light;
}

QColor colorOf(Tone tone)
{
    return toneShades[indexOf(tone)].in(currentTheme());
}

Tone toneOf(PathClass pathClass)
{
    return std::array{Tone::Required, Tone::Variant, Tone::Optional}[indexOf(pathClass)];
}

QString glyphOf(PathClass pathClass)
{
    return toQString(classGlyph(pathClass));
}

QColor dimColor()
{
    return QApplication::palette().color(QPalette::PlaceholderText);
}

QColor faded(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

} // namespace pathlens::ui
