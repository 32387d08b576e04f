"""Where the letters of other scripts lie on a keyboard, for terminals that send only the letter."""

_US = "qwertyuiopasdfghjklzxcvbnm"
# The standard layouts, key for key. A dot is a key with no letter of its own.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "йцукенгшщзфівапролдячсмить",
    "Belarusian": "йцукенгшўзфывапролдячсміть",
    "Greek": ".ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "..קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",
    "Persian": "ضصثقفغعهخحشسیبلاتنمظطزرذدپ",
    "Thai": "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
}
# Where two layouts differ on a letter, the first one decides.
_LATIN = {
    letter: latin
    for letters in reversed(_LAYOUTS.values())
    for letter, latin in zip(letters, _US, strict=True)
    if letter != "."
}


def in_latin(key: str) -> str:
    """The key's name on a US keyboard: "ctrl+s" for "ctrl+ы"."""
    modifiers, plus, bare = key.rpartition("+")
    latin = _LATIN.get(bare.lower())
    if latin is None:
        return key
    return modifiers + plus + (latin.upper() if bare.isupper() else latin)
