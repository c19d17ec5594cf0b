import http.client
import json
import subprocess
import sys
from urllib.parse import urlsplit


class RefusedError(Exception):
    pass


class Served:
    """`lowlands web` in a process of its own."""

    def __init__(self, folder, port=0):
        self.folder = folder
        flags = ["--port", str(port), "--no-browser", "--folder", folder]
        command = [sys.executable, "-m", "lowlands", "web", *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def call(self, call, /, **fields):
        response, body = self.request("POST", f"/api/{call}", json.dumps(fields))
        if response.status == 400:
            raise RefusedError(json.loads(body)["error"])
        assert response.status == 200, body
        return json.loads(body)
