"""What the project declares about itself is so."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from dsafit.components.server.settings import read_settings
from tests.support.servers import ROOT

SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def requirements_in(name):
    lines = (line.partition("#")[0].strip() for line in (ROOT / name).read_text().splitlines())
    return [Requirement(line) for line in lines if line]


def test_every_subpackage_is_listed():
    modules = (path for layer in ("components", "data", "models") for path in (ROOT / layer).rglob("*.py"))
    found = {".".join(["dsafit", *path.parent.relative_to(ROOT).parts]) for path in modules}
    assert set(SETUPTOOLS["packages"]) == {"dsafit", *found}


def test_package_data_is_listed_by_name():
    for package, names in SETUPTOOLS["package-data"].items():
        for name in names:
            assert ROOT.joinpath(*package.split(".")[1:], name).is_file()


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_the_product_imports_is_a_requirement():
    modules = [path for layer in ("components", "data", "models") for path in (ROOT / layer).rglob("*.py")]
    imported = {name for path in [ROOT / "app.py", *modules] for name in imported_by(path)}
    libraries = imported - sys.stdlib_module_names - {"dsafit"}
    declared = {canonicalize_name(needed.name) for needed in requirements_in("requirements.txt")}
    providers = packages_distributions()
    undeclared = {
        name for name in libraries if declared.isdisjoint(map(canonicalize_name, providers.get(name, [name])))
    }
    assert {"streamlit", "python_calamine"} <= libraries
    assert not undeclared


@pytest.mark.parametrize("needed", requirements_in("requirements.txt"), ids=lambda needed: needed.name)
def test_every_requirement_has_a_lower_and_an_upper_bound(needed):
    assert {">=", "<"} <= {bound.operator for bound in needed.specifier}


def test_servers_get_a_pinned_version_of_every_requirement():
    pins = {pin.name: next(iter(pin.specifier)).version for pin in requirements_in("deploy/constraints.txt")}
    for needed in requirements_in("requirements.txt"):
        pinned = pins.get(canonicalize_name(needed.name))
        assert pinned and pinned in needed.specifier, f"{needed}: run `make pins`"


def test_nginx_lets_the_largest_upload_through_and_little_more():
    limit = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["server"]["maxUploadSize"]
    assert f"client_max_body_size {limit + 1}m;" in (ROOT / "deploy/nginx.conf").read_text()


def test_the_example_settings_start_no_server_until_they_are_filled_in():
    example = dict(re.findall(r"^(\w+)=(.*)$", (ROOT / "deploy/dsafit.env").read_text(), re.MULTILINE))
    with pytest.raises(ValueError, match="no sign-in"):
        read_settings("127.0.0.1", example)
    assert read_settings("127.0.0.1", example | {"DSAFIT_PROXY_SECRET": "x" * 32}).sign_in


def test_the_manual_names_every_setting():
    read = set(re.findall(r"DSAFIT_[A-Z_]*[A-Z]\b", (ROOT / "components/server/settings.py").read_text()))
    assert read <= set(re.findall(r"DSAFIT_\w+", (ROOT / "docs/deployment.md").read_text()))


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not on PATH")
    unit = (ROOT / "deploy/dsafit.service").read_text()
    (tmp_path / "dsafit.service").write_text(unit.replace("/opt/dsafit/current/bin/dsafit", "/bin/true"))
    checked = subprocess.run(
        ["systemd-analyze", "verify", tmp_path / "dsafit.service"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert checked.returncode == 0, checked.stderr
    assert "dsafit.service" not in checked.stderr
