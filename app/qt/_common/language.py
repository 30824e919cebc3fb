"""Switching the window's language, with Qt's own dialogs and numbers."""

import functools

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontMetrics, QGuiApplication

from tandem.games._language import Language, speak


@functools.cache
def _translator() -> QTranslator:
    return QTranslator(QCoreApplication.instance())


def use_language(language: Language) -> None:
    """For the widgets that are made from now on."""
    speak(language)
    QLocale.setDefault(locale := QLocale(language.code))
    QCoreApplication.removeTranslator(translator := _translator())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language.code != "en" and translator.load(locale, "qtbase", "_", folder):
        QCoreApplication.installTranslator(translator)


def missing_font(language: Language) -> str:
    """A warning, if this computer cannot draw the language. It is in English, which it can."""
    metrics = QFontMetrics(QGuiApplication.font())
    if all(metrics.inFontUcs4(ord(letter)) for letter in language.name):
        return ""
    name = QLocale.languageToString(QLocale(language.code).language())
    return f"This computer has no font for {name}: install one, such as Noto Sans."
