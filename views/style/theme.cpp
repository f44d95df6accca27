#include "views/style/theme.h"

#include <QApplication>
#include <QPalette>
#include <array>
#include <cmath>

namespace hotlab {
namespace {

const Theme& themeFor(bool dark) {
    static const Theme lightTheme{.page = 0xf3f4f7,
                                  .card = 0xffffff,
                                  .border = 0xdadee6,
                                  .grid = 0xe6e9ef,
                                  .text = 0x1b2230,
                                  .muted = 0x5a6680,
                                  .accent = 0x2461c9,
                                  .onAccent = 0xffffff,
                                  .hot = 0xc53d15,
                                  .warm = 0xa86400,
                                  .good = 0x0f766a,
                                  .key = 0x7a3dc4,
                                  .idleLoad = 0xeaeff8,
                                  .fullLoad = 0x2a5aa4,
                                  .overLoad = 0xf9a13a,
                                  .doubleLoad = 0xb01f10};
    static const Theme darkTheme{.page = 0x14171d,
                                 .card = 0x1e222b,
                                 .border = 0x373e4c,
                                 .grid = 0x303643,
                                 .text = 0xe8ebf2,
                                 .muted = 0x9ca8bf,
                                 .accent = 0x6ea3ff,
                                 .onAccent = 0x10141c,
                                 .hot = 0xff8257,
                                 .warm = 0xf2b84b,
                                 .good = 0x4fd1b8,
                                 .key = 0xc49bff,
                                 .idleLoad = 0x252c3b,
                                 .fullLoad = 0x5b93ea,
                                 .overLoad = 0xffb650,
                                 .doubleLoad = 0xdc3520};
    return dark ? darkTheme : lightTheme;
}

} // namespace

const Theme& theme() {
    return themeFor(QGuiApplication::palette().color(QPalette::Window).lightness() < 128);
}

void useDarkTheme(bool dark) {
    const Theme& colours = themeFor(dark);
    QPalette palette(colours.card, colours.page);
    palette.setColor(QPalette::Base, colours.card);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    QApplication::setPalette(palette);
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = static_cast<float>(std::clamp(share, 0.0, 1.0));
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

QColor loadColour(double load) {
    const Theme& colours = theme();
    return load <= 1 ? mixed(colours.idleLoad, colours.fullLoad, std::pow(std::max(load, 0.0), 1.3))
                     : mixed(colours.overLoad, colours.doubleLoad, (load - 1) / (hottestLoadShown - 1));
}

QColor shardColour(double load) {
    return loadColour(load > 1 ? load : 0.12 + 0.88 * load);
}

QColor inkOn(const QColor& fill) {
    return qGray(fill.rgb()) > 135 ? Qt::black : Qt::white;
}

QFont fontOf(TextRole role) {
    struct Face {
        int pixels;
        bool bold;
    };
    static constexpr std::array<Face, 8> faces{
        {{11, false}, {11, true}, {12, false}, {13, false}, {13, true}, {15, true}, {22, true}, {17, true}}};
    const Face face = faces.at(static_cast<std::size_t>(role));
    QFont font = QApplication::font();
    font.setPixelSize(face.pixels);
    font.setBold(face.bold);
    return font;
}

QString styleSheetOf(const Theme& colours) {
    QString sheet = R"(
        QMainWindow, *[look="page"] { background: @page; }
        QLabel, QCheckBox, QPushButton, QLineEdit, QComboBox { color: @text; }
        *[look="card"] { background: @card; border: 1px solid @border; border-radius: 8px; }
        *[look="inset"] { background: @inset; border: 1px solid @border; border-radius: 8px; }
        *[look="bar"] { background: @card; border-bottom: 1px solid @border; }
        *[look="muted"] { color: @muted; }
        *[look="hot"] { color: @hot; }
        *[look="good"] { color: @good; }
        *[look="sum"] { background: @page; color: @muted; border-radius: 5px; }
        *[look="tinted"] { background: @tint; border-radius: 4px; }
        QLabel[look="notice"] { background: @card; border: 2px solid @accent; border-radius: 8px; padding: 10px; }
        QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QWidget { background: transparent; }
        QPushButton, QLineEdit, QComboBox { background: @card; border: 1px solid @border; border-radius: 5px; }
        QPushButton { padding: 5px 11px; outline: none; }
        QPushButton::menu-indicator { width: 0; }
        QCheckBox::indicator:unchecked { width: 12px; height: 12px; background: @card; border: 1px solid @muted; }
        QCheckBox::indicator:unchecked:focus { border: 1px solid @accent; background: @tint; }
        QLineEdit { padding: 1px 4px; selection-background-color: @accent; selection-color: @onAccent; }
        QComboBox { padding: 2px 2px 2px 8px; combobox-popup: 0; }
        QComboBox::drop-down { border: none; width: 18px; }
        QComboBox QAbstractItemView { background: @card; color: @text; border: 1px solid @border;
                                      selection-background-color: @accent; selection-color: @onAccent; }
        QComboBox[look="link"] { border-color: transparent; padding-left: 0; }
        QPushButton[look="link"] { border-color: transparent; color: @accent; padding: 1px 2px; text-align: left; }
        QPushButton[look="chip"] { padding: 0 6px; color: @muted; }
        QWidget[look="lit"] { background: @tint; border: 1px solid @accent; border-radius: 6px; }
        QPushButton:hover, QComboBox:hover { background: @page; }
        QPushButton[look="primary"]:enabled { background: @accent; border-color: @accent; color: @onAccent; }
        QPushButton[look="primary"]:enabled:focus { border-color: @text; }
        QPushButton:checked { background: @accent; border-color: @accent; color: @onAccent; }
        QPushButton:focus, QLineEdit:focus, QComboBox:focus { border-color: @accent; }
        QPushButton:checked:focus { border-color: @text; }
        QPushButton:disabled, QLineEdit:disabled { color: @faint; }
        QToolTip { background: @card; color: @text; border: 1px solid @faint; padding: 3px; }
        QProgressBar { background: @grid; border: none; border-radius: 3px; }
        QProgressBar::chunk { background: @accent; border-radius: 3px; }
        QScrollBar:vertical { background: transparent; width: 8px; margin: 2px 2px 2px 0; }
        QScrollBar::handle:vertical { background: @faint; border-radius: 3px; min-height: 24px; }
        QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
    )";
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@page", colours.page},
        {"@inset", mixed(colours.card, colours.page, 0.6)},
        {"@card", colours.card},
        {"@border", colours.border},
        {"@grid", colours.grid},
        {"@text", colours.text},
        {"@muted", colours.muted},
        {"@accent", colours.accent},
        {"@onAccent", colours.onAccent},
        {"@good", colours.good},
        {"@tint", mixed(colours.card, colours.accent, 0.09)},
        {"@hot", colours.hot},
        {"@faint", mixed(colours.muted, colours.card, 0.5)}};
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace hotlab
