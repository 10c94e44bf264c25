"""A plain static host, which has the site under a sub-path, compresses nothing and sets no special header."""

import contextlib
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUB_PATH = "/games/four"


class Host(contextlib.AbstractContextManager):
    """To a folder's address, the closing `slashes` are "added", "stripped" or "ignored"."""

    def __init__(self, folder, slashes="added"):
        self.folder = Path(folder)
        # The end of a path whose request gets no answer.
        self.stalled = None
        self.stopping = threading.Event()
        # The path and the size of each file that was sent.
        self.sent = []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "/none"
                file = Path(super().translate_path(inside))
                return str(file / "index.html" if file.is_dir() and slashes != "added" else file)

            def send_head(self):
                path = self.path.split("?")[0]
                if host.stalled and path.endswith(host.stalled):
                    host.stopping.wait()
                if slashes != "stripped" or not path.endswith("/"):
                    return super().send_head()
                # As `serve` does, it drops the parameters too.
                self.send_response(301)
                self.send_header("Location", path.rstrip("/"))
                self.send_header("Content-Length", "0")
                return self.end_headers()

            def copyfile(self, source, output):
                content = source.read()
                host.sent.append((self.path, len(content)))
                with contextlib.suppress(ConnectionError):
                    output.write(content)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}{SUB_PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.05]).start()

    def stop(self):
        self.stopping.set()
        self.server.shutdown()
        self.server.server_close()

    def __exit__(self, *_):
        self.stop()
