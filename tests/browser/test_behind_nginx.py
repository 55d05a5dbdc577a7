"""The real dashboard behind the real nginx, with deploy/nginx.conf unchanged."""

import shutil
import ssl
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from httpx2 import Client
from playwright.sync_api import expect

from tests.support.provider import running_provider
from tests.support.servers import PROXY_SECRET, ROOT, free_port, running, running_sealed

HOST = "dsafit.localhost"  # Chromium takes it for loopback, whereas to dsafit it is a name like any other
TEMPORARY_KINDS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
PATIENT = "![x](pixel.png) <b>Jane</b>"


def edited(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@contextmanager
def deployed(folder, variables):
    """Does what docs/deployment.md tells an administrator to do, and yields the address and the server."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("nginx and openssl are not both on PATH")
    port, inner_port = free_port(), free_port()
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *certificate.split(), "-keyout", "dsafit.key", "-out", "dsafit.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    site = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "dsafit.hospital.example": HOST,
        ":8501": f":{inner_port}",
        **dict.fromkeys(["/etc/ssl/certs", "/etc/ssl/private", "/var/log/nginx"], folder),
    }
    if "DSAFIT_PROXY_SECRET" in variables:
        site["# include"] = "include"
        identity = edited("nginx-identity.conf", {"/etc/nginx": folder, "CHANGE-ME": PROXY_SECRET})
        (folder / "dsafit-identity.conf").write_text(identity)
        (folder / "dsafit.htpasswd").write_text("ann:{PLAIN}ann's\neve:{PLAIN}eve's\n")
    (folder / "dsafit-site.conf").write_text(edited("nginx-site.conf", site))
    temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY_KINDS)
    # At this level of logging, nginx says so whenever it buffers to a temporary file.
    (folder / "main.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr warn; events {{}}"
        f"http {{ access_log off; {temporary} include {ROOT}/deploy/nginx.conf; }}"
    )
    url = f"https://{HOST}:{port}"
    with (
        running_sealed(None, inner_port, folder, variables | {"DSAFIT_URL": url}) as server,
        running(["nginx", "-e", "stderr", "-c", folder / "main.conf"], port, folder / "nginx.log") as nginx,
    ):
        yield url, server
    assert "temporary file" not in nginx.log
    for fault in ("OUTBOUND", "WROTE", "Traceback", "Jane"):
        assert fault not in server.log + nginx.log + (folder / "dsafit.log").read_text()


def large_table():
    """Over 1 MB, which is where both nginx and Starlette would by default turn to the disk."""
    rows = [f"{PATIENT},A2,{day},{900 + 8000 * 0.9**day + 40 * (day % 3):.0f}," for day in range(30)]
    rows += [
        f"P{patient},B7,{day},{9000 - 99 * day},{'g' * 99}" for patient in range(999) for day in range(12)
    ]
    return "\n".join(["patient,antibody,day,mfi,group", *rows]).encode()


def test_a_user_signs_in_works_and_signs_out(browser, tmp_path):
    requested, foreign, violations = [], [], []

    def keep_on_this_machine(route):
        if urlsplit(route.request.frame.url).hostname == HOST:  # the provider's own page wants a stylesheet
            foreign.append(route.request.url)
        route.abort()

    with (
        running_provider() as provider,
        deployed(tmp_path, provider) as (url, server),
        browser.new_context(ignore_https_errors=True, viewport={"width": 1366, "height": 768}) as context,
    ):
        known = (url + "/", provider["DSAFIT_OIDC_ISSUER"] + "/", "blob:", "data:")
        context.route(lambda address: not address.startswith(known), keep_on_this_machine)
        context.on("request", lambda request: requested.append(request.url))
        context.on("console", lambda line: "Content Security" in line.text and violations.append(line.text))
        page = context.new_page()
        page.goto(url)
        page.locator("input[name=sub]").fill("ann")
        page.locator("input[name=sub]").press("Enter")
        page.locator(".js-plotly-plot").first.wait_for(timeout=180_000)
        expect(page.get_by_text("Ann@hospital.example")).to_be_visible()
        (cookie,) = [cookie for cookie in context.cookies() if cookie["name"] == "__Host-dsafit"]
        assert cookie["secure"] and cookie["httpOnly"]

        with page.expect_download() as download:
            page.get_by_role("button", name="Template").click()
        assert "day,mfi" in download.value.path().read_text()

        upload = {"name": "Jane.csv", "mimeType": "text/csv", "buffer": large_table()}
        page.locator("input[type=file]").first.set_input_files(upload)
        expect(page.get_by_test_id("stMain").get_by_text(PATIENT).first).to_be_visible()

        # A login that ends takes the patient off every tab, without waiting for an answer about unsaved work.
        page.on("dialog", lambda dialog: dialog.dismiss())
        other_tab = context.new_page()
        other_tab.goto(url)
        other_tab.get_by_role("link", name="Sign out").click()
        for tab in (other_tab, page):
            expect(tab.get_by_text("You signed out")).to_be_visible()
        assert page.evaluate("fetch('/_stcore/metrics').then(reply => reply.status)") == 401
    assert "signed in user='Ann@hospital.example'" in server.log
    assert not foreign
    assert not violations
    assert not [address for address in requested if "Jane" in address or "pixel" in address]


def test_nginx_can_sign_users_in_and_a_forged_name_gets_nowhere(tmp_path):
    variables = {
        "DSAFIT_PROXY_SECRET": PROXY_SECRET,
        "DSAFIT_ALLOWED_USERS": "ann",
        "DSAFIT_ALLOWED_GROUPS": "lab",
    }
    with deployed(tmp_path, variables) as (url, _):
        address = urlsplit(url)
        with Client(
            base_url=f"https://127.0.0.1:{address.port}",
            headers={"Host": address.netloc},
            verify=ssl.create_default_context(cafile=tmp_path / "dsafit.pem"),
            trust_env=False,
            timeout=60,
        ) as client:
            ann, forged = ("ann", "ann's"), {"X-Forwarded-User": "ann", "X-Forwarded-Groups": "lab"}
            reply = client.get("/", auth=ann)
            assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
            assert "Strict-Transport-Security" in reply.headers
            assert client.get("/", headers=forged).status_code == 401
            assert client.get("/", headers=forged, auth=("eve", "eve's")).status_code == 401
            assert client.get("/", headers={"Host": "elsewhere.example"}, auth=ann).status_code == 403
            too_large = client.put("/_stcore/upload_file/a/b", content=bytes(152 * 2**20), auth=ann)
            assert too_large.status_code == 413
            assert "nginx" in too_large.text
