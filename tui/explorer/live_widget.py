"""The editor's widget for the live cloud and a build's progress. It also opens the panels.

It loads none of these until they are needed or the typist pauses.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message
from textual.timer import Timer

from swiftype.model.errors import SeveralLocalesError
from swiftype.support.printing import counted
from swiftype.tui.commands.choices import remember
from swiftype.tui.editor import CorpusRequest
from swiftype.tui.explorer.prefetch import prefetch_steps
from swiftype.tui.explorer.threads import on_the_loop
from swiftype.tui.prompts import Item, Key, Menu, path_field
from swiftype.tui.view.rows import Rows
from swiftype.tui.view.themes import Look

if TYPE_CHECKING:
    from swiftype.tui.explorer.background_build import BackgroundBuild
    from swiftype.tui.explorer.screen import CorpusScreen

_PAUSE, _BETWEEN_STEPS = 0.3, 0.001  # Seconds before the first prefetch step, and between two.
_HIGHEST_CLOUD = 9


class LiveWidget(Rows):
    class BuildNews(Message):
        pass

    _panels: "CorpusScreen | None" = None
    _build: "BackgroundBuild | None" = None
    _prefetched: object = None  # The predictor that the steps are for.
    _steps: Iterator[object] = iter(())
    _timer: Timer | None = None

    def serve(self, request: CorpusRequest, look: Look) -> None:
        if request == "cloud":
            remember(self.editor, "live_cloud", not self.editor.settings.live_cloud)
        elif request == "build" and self._build:
            self.editor.say(f"{self._build.name} is still being built.")
        elif request == "build":
            self.editor.prompt = path_field("Build from folder, archive or file", self._start_build)
        elif self.editor.predictor:
            from swiftype.tui.explorer.screen import CorpusScreen

            self._panels = CorpusScreen(self.editor, "" if request == "panels" else request, look)
            self.app.push_screen(self._panels)

    def take(self, event: Key | str) -> bool:
        """Deal with a key or a paste, if it is meant for the panels or for a build."""
        command = self.editor.keymap.command_for(event.name) if isinstance(event, Key) else None
        name = command and command.name
        if self._panels and self._panels.is_open:
            if name in ("corpus", "quit", "abort"):
                self._panels.leave()
                return name == "corpus"
            self._panels.take(event)
            return True
        if self._build and event == Key("escape") and not self.editor.prompt:
            self._cancel_build()
            return True
        return False

    def draw(self, look: Look, width: int) -> None:
        rows = []
        if self.editor.settings.live_cloud or self._build:
            from swiftype.tui.explorer.live_rows import cloud_rows, progress_row

            if self.editor.settings.live_cloud and not self.editor.prompt:
                height = min(self.app.size.height // 3, _HIGHEST_CLOUD)
                rows += cloud_rows(self.editor, look, width, height)
            if self._build:
                rows.append(progress_row(self._build, "Esc", self._cancel_build, look, width))
        self.show(rows, look.text)
        self._prefetch_after(_PAUSE)

    def on_live_widget_build_news(self) -> None:
        if (build := self._build) and build.is_over:
            self._build = None
            self.editor.perform(partial(self._finish, build))
        self.post_message(self.Stale())

    def on_unmount(self) -> None:
        if self._panels:
            self._panels.explorer.state.is_open = False
        if self._build:
            self._cancel_build()
            self._build.wait()  # For it to remove its work files.

    def _start_build(self, source: Path, language: str | None = None) -> None:
        from swiftype.tui.explorer.background_build import BackgroundBuild

        is_private = self.editor.draft.is_private
        on_news = on_the_loop(lambda: self.post_message(self.BuildNews()))
        self._build = BackgroundBuild(source, language, is_private, on_news)

    def _cancel_build(self) -> None:
        if self._build:
            self._build.is_cancelled = True

    def _finish(self, build: "BackgroundBuild") -> None:
        if isinstance(build.failure, SeveralLocalesError) and not self.editor.prompt:
            start = partial(partial, self._start_build, build.source)
            items = [Item(locale, "", start(locale)) for locale in build.failure.locales]
            self.editor.prompt = Menu("Language", items)
        elif build.failure:
            raise build.failure
        elif build.words:
            if self._panels:
                self._panels.leave()  # They show the model that is about to be closed.
            self.editor.use_model(build.name)
            news = f"Typing with {build.name}, built from {counted(build.words, 'word')}."
            secrets = f" Left out: {counted(build.secret_files, 'file')} of secrets."
            self.editor.say(news + secrets * bool(build.secret_files))
        else:
            self.editor.say("The build was cancelled.")

    def _prefetch_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        if (predictor := self.editor.predictor) and predictor is not self._prefetched:
            self._prefetched, self._steps = predictor, prefetch_steps(predictor)
        elif self._timer is None:
            return
        self._timer = self.set_timer(seconds, self._prefetch)

    def _prefetch(self) -> None:
        if (
            self._prefetched is not self.editor.predictor
        ):  # The steps are of a model that is closed.
            self._prefetch_after(_PAUSE)
        elif next(self._steps, None) is None:
            self._timer = None
        else:
            self._prefetch_after(_BETWEEN_STEPS)
