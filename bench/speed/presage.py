"""Presage through its C interface. Debian's `presage` package has the library and its model."""

import ctypes
import os
from tempfile import TemporaryDirectory

_Callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
_SETTINGS = {
    b"Presage.Selector.SUGGESTIONS": b"5",
    b"Presage.Selector.REPEAT_SUGGESTIONS": b"yes",
    b"Presage.ContextTracker.ONLINE_LEARNING": b"no",
}


class Presage:
    def __init__(self) -> None:
        self._home = TemporaryDirectory()  # It writes a profile into the home folder.
        os.environ["HOME"] = self._home.name
        self._library = ctypes.CDLL("libpresage.so.1")
        self._past, self._future = ctypes.create_string_buffer(1), ctypes.create_string_buffer(1)
        self._callbacks = (
            _Callback(lambda _: ctypes.addressof(self._past)),
            _Callback(lambda _: ctypes.addressof(self._future)),
        )
        self._handle = ctypes.c_void_p()
        past, future = self._callbacks
        self._library.presage_new(past, None, future, None, ctypes.byref(self._handle))
        for name, value in _SETTINGS.items():
            self._library.presage_config_set(self._handle, name, value)

    def suggest(self, text: str) -> list[str]:
        self._past = ctypes.create_string_buffer(text.encode())
        found = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._handle, ctypes.byref(found)):
            return []
        words = []
        while found[len(words)]:
            words.append(found[len(words)].decode(errors="replace"))
        self._library.presage_free_string_array(found)
        return words
