"""What the page tests share."""

import json
from random import Random

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tools.browser import ROOT

PHONE = {"width": 360, "height": 640}
SMALL_PHONE = {"width": 320, "height": 568}
TABLET = {"width": 820, "height": 1180}
DESKTOP = {"width": 1366, "height": 768}
TALL_PHONE = {"width": 390, "height": 844}
ZOOMED = {"width": 683, "height": 384}  # The desktop at 200 %, or a phone on its side.
SCREENS = [PHONE, TABLET, DESKTOP, ZOOMED]
NO_WARM_UP = "window.keptScheduler = window.scheduler; window.scheduler = null"
# A tab's chance goes on from where it was before a reload, as `name` does.
SEEDED = """if (window === top) {
  let state = +(window.name ||= %d);
  crypto.getRandomValues = (bytes) => {
    bytes.forEach((_, n) => (bytes[n] = (state = (state * 48271) %% 2147483647) >> 8));
    window.name = state;
    return bytes;
  };
}"""
# The page tells a double tap by its clicks' times, which must not be the machine's. Clicks are
# `tapGap` milliseconds apart, and the two halves of a mouse's double click are close.
TAP_CLOCK = """{
  let now = 0;
  window.tapGap = 1000;
  addEventListener("click", (event) => {
    now += event.detail > 1 && event.pointerType === "mouse" ? 150 : tapGap;
    Object.defineProperty(event, "timeStamp", { value: now });
  }, true);
}"""
DOUBLE_TAPS = "window.tapGap = 400;"
WHERE_IT_STOPPED = """async () => {
  const python = await Promise.race([tapis.pyodide, new Promise((end) => setTimeout(end, 500))]);
  const tasks = python?.runPython("import asyncio; repr(asyncio.all_tasks())");
  const files = performance.getEntriesByType("resource").map(({ name }) => name.split("/").pop());
  return `Python's tasks: ${tasks}. Downloaded: ${files}`;
}"""

expect.set_options(timeout=20_000)


def new_profile(browser, **options):
    usual = {"viewport": DESKTOP, "service_workers": "block", "reduced_motion": "reduce"}
    context = browser.new_context(**usual | options)
    context.add_init_script(f"{NO_WARM_UP};{TAP_CLOCK}")
    return context


class WarmProfile:
    """Lent to one visitor after another, and emptied between them. Only its caches stay: a tab that
    holds the compiled WebAssembly spares each page a third of its start."""

    KEEP = "async url => void (window.kept = await WebAssembly.compileStreaming(fetch(url)))"

    def __init__(self, browser, url, wasm):
        self.context, self._origin = new_profile(browser), url.rsplit("/", 2)[0]
        self._keeper = self.context.new_page()
        self._keeper.goto(url + "LICENSE")
        self._keeper.evaluate(self.KEEP, wasm)
        self._devtools = self.context.new_cdp_session(self._keeper)

    def empty(self):
        for page in set(self.context.pages) - {self._keeper}:
            page.close()
        kinds = "local_storage,indexeddb,cache_storage"
        self._devtools.send(
            "Storage.clearDataForOrigin", {"origin": self._origin, "storageTypes": kinds}
        )
        self._keeper.evaluate("localStorage.clear(); gc()")


class Visitor:
    """One browser profile: its tabs share their storage. Each tab has a seed of its own."""

    seed = 1

    def __init__(self, browser, url, warm=None):
        self.browser, self.url, self._warm = browser, url, warm
        self.context = None
        self.problems = []
        self._chance = Random(self.seed)

    def open(self, path, *, before=None, state="ready", **options):
        """Open a new tab. `before` is a script to run first; `options` set up the profile."""
        if self.context is None and self._warm and options.keys() <= {"viewport"}:
            self.context, self._screen = self._warm.context, options.get("viewport")
        page = self.profile(**options).new_page()
        if self._is_warm and self._screen:
            page.set_viewport_size(self._screen)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.problems.append(line.text))
        page.on("request", self._check_request)
        page.add_init_script(SEEDED % self._chance.randrange(1, 2**31 - 1))
        if before:
            page.add_init_script(before)
        page.goto(self.url + path, wait_until="commit" if state == "loading" else "load")
        if state:
            wait_for_state(page, state)
        return page

    def profile(self, **options):
        """Called before the first tab is opened, it makes a new profile, free to be altered."""
        self.context = self.context or new_profile(self.browser, **options)
        return self.context

    def leave(self):
        if self._is_warm:
            self._warm.empty()
        elif self.context:
            self.context.close()
        self.context = None

    @property
    def _is_warm(self):
        return self._warm is not None and self.context is self._warm.context

    def _check_request(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.problems.append(f"asked outside the site for {request.url}")
        if request.resource_type == "xhr":  # It would fail offline.
            self.problems.append(f"imported, unannounced, a module of {request.url}")


def wait_for_state(page, state="ready"):
    wanted = "html[data-state]" + ("" if state == "loading" else ':not([data-state="loading"])')
    try:
        page.wait_for_selector(wanted, state="attached", timeout=60_000)
    except PlaywrightTimeout as timeout:
        timeout.add_note(page.locator("html").evaluate(WHERE_IT_STOPPED, timeout=10_000))
        raise
    assert page.get_attribute("html", "data-state") == state, page.text_content("#failure p")


def reload(page):
    page.reload()
    wait_for_state(page)


def press(page, action):
    page.locator(f'button[data-action="{action}"]:visible').last.click()


def say_who(page, name):
    """Answer the question that an assignment starts with."""
    page.fill("#who-name", name)
    page.keyboard.press("Enter")
    page.wait_for_selector("#who", state="hidden")


def sign(page, name):
    press(page, "sign")
    page.fill("#signing input", name)
    page.keyboard.press("Enter")


def open_settings(page, tab=None):
    press(page, "settings")
    page.wait_for_selector("#settings[open]")
    if tab:
        page.check(f"[name=tab][value={tab}]")


def shared_link(page):
    """Sharing loads at first use, so its dialog opens a moment after the press."""
    page.wait_for_selector("#share[open]")
    return page.input_value("#share input")


def switch_language(page):
    """Works behind a dialog too."""
    page.evaluate("document.querySelector('[data-action=language]').click()")


def keep_notices(page):
    """A click takes away the notices that have had their reading time. These never have."""
    code = "from tapis.web import messages; messages.READING_TIME_MS = float('inf')"
    page.evaluate("code => tapis.pyodide.then(python => python.runPython(code))", code)


def stored(page, name):
    """A value of the tab's own player."""
    read = "name => localStorage.getItem(tapis.keyOf(name))"
    return json.loads(page.evaluate(read, name) or "null")


def assert_accessible(page):
    """axe-core finds nothing in the page as it stands, in French or in English."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    for _ in range(2):
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        assert [(v["id"], [node["target"] for node in v["nodes"]]) for v in found] == []
        switch_language(page)
    assert_readable(page)


def assert_readable(page):
    """No visible text is under 12 px, and no sentence under 14 px."""
    small = page.evaluate(
        """() => [...document.querySelectorAll("body :not(svg *, .unseen, pre *)")].flatMap((e) => {
          const text = [...e.childNodes].map((n) => n.nodeValue).join("").trim();
          const size = parseFloat(getComputedStyle(e).fontSize);
          const least = /\\S+ \\S+ .*[.!?]$/.test(text) ? 14 : 12;
          return text && e.checkVisibility() && size < least ? [`${size}px: ${text}`] : [];
        })"""
    )
    assert small == []


def assert_fits(page, selector):
    """The page does not scroll, and these elements lie wholly on the screen."""
    for part in selector.split(", "):
        assert page.locator(f"{part} >> visible=true").count(), f"nothing matches {part}"
    outside = page.evaluate(
        """selector => [document.documentElement, ...document.querySelectorAll(selector)]
          .filter(element => {
            const box = element.getBoundingClientRect();
            if (element === document.documentElement)
              return element.scrollWidth > innerWidth || element.scrollHeight > innerHeight;
            return box.x < 0 || box.y < 0 || box.right > innerWidth || box.bottom > innerHeight;
          }).map(element => element.cloneNode().outerHTML)""",
        selector,
    )
    assert outside == [], page.viewport_size


# The game's delays wait in `held` until `ring` ends them. Short ones, which Python's own event loop
# uses, run as usual.
HELD_TIMERS = """{
  const [set, clear] = [setTimeout, clearTimeout];
  let last = 1e9;
  window.held = new Map();
  window.setTimeout = (action, ms, ...rest) =>
    ms >= 500 && "destroy" in action ? (held.set(++last, action), last) : set(action, ms, ...rest);
  window.clearTimeout = (id) => held.delete(id) || clear(id);
}"""


def ring(page):
    page.evaluate("[...held].forEach(([id, action]) => held.delete(id) && action())")


def cut_off(page, host):
    """No network, and nothing left in the HTTP cache to hide what the offline copy lacks."""
    host.site = {}
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
