"""The service and the nginx site that docs/host/deploying.md gives, read from that page and run.

Only their paths and ports are changed. Systemd checks the unit but does not run it: the trial
starts its command with its environment, and stops it with SIGTERM, as systemd would.
"""

import re
import shlex
import shutil
import ssl
import sys
from contextlib import closing

from gallery.site.models import Throttle
from tests.playing import PASSWORD
from tests.trials.players import Book, Player, audit
from tests.trials.processes import require
from tests.trials.sites import CHECKOUT, conduct, free_port, health_of, is_listening, parser_for
from tests.trials.visitors import HOST, Visitor, hears

NAME = "puzzles.example.com"
VISITOR = "127.0.0.2"
SELF_SIGNED = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext subjectAltName=IP:{HOST}"
NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log stderr;
events {{}}
http {{
    access_log off;
    {temporary}
    {site}
}}
"""


def example(language, changes):
    [text] = re.findall(
        f"```{language}\n(.*?)```", (CHECKOUT / "docs/host/deploying.md").read_text(), re.S
    )
    for old, new in changes.items():
        require(old in text, f"the example has no {old}")
        text = text.replace(old, str(new))
    return text


async def start_service(bench, site):
    unit = example(
        "ini",
        {
            # Compiling the kernels again would show nothing here, and take a minute.
            "Environment=NUMBA_CACHE_DIR=/var/lib/foothold/kernels": "",
            "/opt/foothold/bin/foothold": shlex.join(map(str, site.program)),
            "/var/lib/foothold": site.folder,
            "8000": site.port,
        },
    )
    (path := bench.folder() / "foothold.service").write_text(unit)
    complaints = bench.run("systemd-analyze", "verify", path).finish()
    require("foothold.service" not in complaints, complaints)
    site.environment |= dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.M))
    site.run("check", "--deploy", "--fail-level", "WARNING").finish()
    command = shlex.split(re.search(r"^ExecStart=(.*)", unit, re.M)[1])
    site.server = bench.run(*command, env=site.environment)
    health = await health_of(site.server, site.port, NAME)
    require(health.status == 200, f"/healthz says {health.text}")


async def start_nginx(bench, site):
    """Gives its two ports, and a TLS context that trusts it."""
    folder, plain, secure = bench.folder(), free_port(), free_port()
    keys = ("-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem")
    bench.run("openssl", *SELF_SIGNED.split(), *keys).finish()
    changes = {
        f"/etc/letsencrypt/live/{NAME}": folder,
        ":8000": f":{site.port}",
        "listen 80;": f"listen {HOST}:{plain};",
        "listen 443 ": f"listen {HOST}:{secure} ",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = NGINX.format(folder=folder, temporary=temporary, site=example("nginx", changes))
    (folder / "nginx.conf").write_text(whole)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    nginx = bench.run(program, "-e", "stderr", "-c", folder / "nginx.conf")
    await nginx.until(lambda: is_listening(secure))
    return plain, secure, ssl.create_default_context(cafile=folder / "fullchain.pem")


async def trial(bench, options):
    require(sys.platform == "linux", "this needs Linux, with nginx, openssl and systemd-analyze")
    site = bench.stocked_site()
    await start_service(bench, site)
    plain, secure, tls = await start_nginx(bench, site)
    print("ok: the unit is valid, the deployment checks are clean, and both have started")

    with closing(Visitor(plain)) as visitor:
        visitor.headers["Host"] = NAME
        there = (await visitor.get("/daily/", expect=301)).headers["location"]
        require(there == f"https://{NAME}/daily/", f"plain HTTP leads to {there}")

    book = Book.of(site, "nonogram/5x5", 1)
    with closing(Player(secure, book, tls=tls, address=VISITOR)) as player:
        forged = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"}
        player.headers = {"Host": NAME, "Origin": f"https://{NAME}"} | forged
        home = await player.get("/")
        require("max-age" in home.headers["strict-transport-security"], "there is no HSTS")
        for path in ("/healthz", "/static/gallery/css/site.css", "/analyse/"):
            await player.get(path)
        with site.reading():
            keys = set(Throttle.objects.values_list("key", flat=True))
        require({key.split()[-1] for key in keys} == {VISITOR}, f"the visitor is counted as {keys}")
        print("ok: HTTPS is enforced, and a forged header changes neither scheme nor address")

        with closing(Visitor(secure, tls=tls)) as ear:
            ear.headers["Host"] = NAME
            await hears(stream := ear.events("/crowd/nonogram/5x5/live/?section=1"), b"section")
            await player.open(1)
            await player.win()
            await hears(stream, b"event: solved")
        print("ok: events pass at once")
        fields = {"username": "ada", "password1": PASSWORD}
        signed_up = await player.post("/accounts/signup/", fields, expect=302, htmx=False)
        require("Secure" in signed_up.headers["set-cookie"], "a cookie may go over plain HTTP")
        head = f"POST /admin/ HTTP/1.1\r\nHost: {NAME}\r\nContent-Length: 12000000\r\n\r\n"
        await player.send(head.encode())
        require((await player.answer()).status == 413, "a large body was not refused")
    site.server.stop()
    print(f"ok: a visitor played and signed up, and SIGTERM stopped it; {audit(site, [player])}")


if __name__ == "__main__":
    conduct(trial, parser_for(__doc__))
