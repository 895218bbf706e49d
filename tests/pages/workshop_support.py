"""What the workshop's page tests share."""

from playwright.sync_api import expect

from tapis.workshop.steps import STEPS
from tests.pages.support import press


def solution(step):
    return STEPS[step].solved("fr")


def file(code, name="code.py"):
    return {"name": name, "mimeType": "text/x-python", "buffer": code.encode()}


def go(page, step):
    page.click(f'#steps a[href="?step={step}"]')
    expect(page.locator(f"#statement-{step}")).to_be_visible()


def run(page, code=None):
    """Run this code, or the editor's, and give the verdict's data attributes."""
    if code is not None:
        page.set_input_files("#code-file", file(code))
    press(page, "run")
    page.wait_for_selector("#verdict[data-result]", timeout=60_000)
    return page.evaluate("({...verdict.dataset})")


def code_in(page):
    return "\n".join(page.locator(".cm-line").all_text_contents())


def download(page, action):
    with page.expect_download() as waiting:
        press(page, action)
    return waiting.value


def escapes(url):
    """A program that prints "refused" for each way out. `url` is the test's own server."""
    return f'''
import js
def attempt(what, action):
    try:
        action()
        print(what, "OPEN")
    except Exception:
        print(what, "refused")
def request():
    call = js.XMLHttpRequest.new()
    call.open("GET", "{url}leak-xhr", False)
    call.send()
attempt("page", lambda: js.document.title)
attempt("storage", lambda: js.localStorage.length)
attempt("database", lambda: js.indexedDB.open("x"))
attempt("request", request)
js.eval('fetch("{url}leak-fetch", {{mode: "no-cors"}}).catch(() => 0)')
js.eval('import("{url}leak-import").catch(() => 0)')
js.eval('try {{ new WebSocket("{url.replace("http", "ws")}leak-socket") }} catch {{}}')
js.eval('try {{ new EventSource("{url}leak-events") }} catch {{}}')
js.eval('try {{ new Worker("{url}leak-worker") }} catch {{}}')
print("origin", js.self.origin)
'''


ALL_REFUSED = "page refused\nstorage refused\ndatabase refused\nrequest refused\norigin null\n"
