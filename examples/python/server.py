"""Serves a page whose templates are compiled here, so that it needs only Vue's runtime build.

Usage: python server.py [PORT]
"""

import json
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import vuebridge

HERE = Path(__file__).parent
FILES = {
    "/": (HERE / "index.html", "text/html"),
    "/app.js": (HERE / "app.js", "text/javascript"),
    "/vue.js": (HERE / "../../node_modules/vue/dist/vue.runtime.global.prod.js", "text/javascript"),
}


def templates_script() -> str:
    """Each template's code is the body of a function that gives its render function."""
    members = []
    for path in sorted(HERE.glob("templates/*.html")):
        source = path.read_text(encoding="utf-8-sig")
        code = vuebridge.compile_template(source, path.name, production=True).code
        members.append(f"{json.dumps(path.stem)}: (function (Vue) {{\n{code}\n}})(Vue),\n")
    return f"window.templates = {{\n{''.join(members)}}}\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path in FILES:
            path, kind = FILES[self.path]
            self.reply(path.read_bytes(), kind)
        elif self.path == "/templates.js":
            try:
                self.reply(templates_script().encode(), "text/javascript")
            except vuebridge.CompileError as error:
                print(error, file=sys.stderr)
                self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def reply(self, body: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        # No `eval` is allowed, and none is needed.
        self.send_header("Content-Security-Policy", "script-src 'self'")
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 8000
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Serving http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()
