"""An SMTP server on loopback, which can also be silent or refuse."""

import socketserver
import threading


class MailServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, manner="willing"):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.manner, self.connections, self.received = manner, 0, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    @property
    def url(self):
        return "smtp://{}:{}".format(*self.server_address)

    def close(self):
        self.shutdown()
        self.server_close()


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.connections += 1
        if self.server.manner == "silent":
            self.rfile.read()
        elif self.server.manner == "refusing":
            self.say("554 No service")
        else:
            self.converse()

    def converse(self):
        self.say("220 Ready")
        recipients = []
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"RCPT":
                recipients.append(line.decode().partition("<")[2].partition(">")[0])
            elif verb == b"DATA":
                self.say("354 Go on")
                lines = iter(self.rfile.readline, b".\r\n")
                data = b"".join(line.removeprefix(b".") for line in lines)
                self.server.received.append((recipients, data))
            self.say("221 Goodbye" if verb == b"QUIT" else "250 OK")

    def say(self, words):
        self.wfile.write(f"{words}\r\n".encode())
