import socket
import threading

import pytest


@pytest.fixture
def served(monkeypatch):
    """What `serve` would have run, and the addresses that it opened in a browser."""
    seen = {"opened": [], "browser": threading.Event()}

    def browse(address):
        seen["opened"].append(address)
        seen["browser"].set()

    def serve(_, listener):
        seen["listening"] = listener.getsockname()
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", browse)
    monkeypatch.setattr("trente.web.server.serve", serve)
    return seen


def test_it_listens_on_loopback_and_opens_the_page(trente, served, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    ran = trente("serve", "--port", 0)
    host, port = served["listening"]
    assert served["browser"].wait(30)
    assert (ran.status, host, served["opened"]) == (0, "127.0.0.1", [f"http://127.0.0.1:{port}/"])
    assert "monte-carlo-1900" in ran.out
    assert (tmp_path / "trente" / "games").is_dir()


def test_no_browser_only_prints_the_address(trente, served):
    ran = trente("serve", "--port", 0, "--data", "kept", "--no-browser", "--house", "italy")
    assert f"http://127.0.0.1:{served['listening'][1]}/" in ran.out
    assert "italy" in ran.out
    assert served["opened"] == []


def test_a_port_in_use_is_named(trente, served):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert trente("serve", "--port", port, "--data", "kept").refused(f"{port} is in use")
    assert trente("serve", "--port", 70000, "--data", "kept").refused("--port", "65,535")


def test_a_data_folder_that_is_a_file_is_refused(trente, served, tmp_path):
    (tmp_path / "file").write_text("")
    assert trente("serve", "--port", 0, "--data", "file").refused("--data", "not a folder")
    assert trente("serve", "--port", 0, "--data", "file/in").refused("--data", "file/in")
