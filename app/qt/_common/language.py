"""Switching the window's language, with Qt's own dialogs and numbers."""

import functools

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontInfo, QFontMetrics
from PySide6.QtWidgets import QApplication

from tandem.games._language import Language, speak

# Left to itself, a system may choose a Japanese font, which draws many characters differently.
_SIMPLIFIED_FONTS = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC"]


@functools.cache
def _translator() -> QTranslator:
    return QTranslator(QCoreApplication.instance())


def use_language(language: Language) -> None:
    """For the widgets that are made from now on."""
    speak(language)
    QLocale.setDefault(locale := QLocale(language.code))
    if locale.script() == QLocale.Script.SimplifiedHanScript:
        font = QApplication.font()
        font.setFamilies([QFontInfo(font).family(), *_SIMPLIFIED_FONTS])
        QApplication.setFont(font)
    QCoreApplication.removeTranslator(translator := _translator())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language.code != "en" and translator.load(locale, "qtbase", "_", folder):
        QCoreApplication.installTranslator(translator)


def missing_font(language: Language) -> str:
    """A warning, if this computer cannot draw the language. It is in English, which it can."""
    metrics = QFontMetrics(QApplication.font())
    if all(metrics.inFontUcs4(ord(letter)) for letter in language.name):
        return ""
    name = QLocale.languageToString(QLocale(language.code).language())
    return f"This computer has no font for {name}: install one, such as Noto Sans."
