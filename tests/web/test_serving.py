from types import SimpleNamespace

import pytest

from saiten.core import SetupError
from saiten.web.serving import LOOPBACK, listen, local_url, network_urls


def test_a_port_in_use_names_the_way_out():
    with listen(LOOPBACK, 0) as first, pytest.raises(SetupError, match=r"in use.*--port"):
        listen(LOOPBACK, first.getsockname()[1])


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("0.0.0.0", "http://127.0.0.1:80/"),
        ("::", "http://[::1]:80/"),
        ("192.0.2.7", "http://192.0.2.7:80/"),
    ],
)
def test_the_address_for_this_computer(host, url):
    assert local_url((host, 80)) == url


def test_the_addresses_for_other_devices(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "10.0.0.9", "192.168.1.5"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in found])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert network_urls(("0.0.0.0", 80)) == [
        "http://192.168.1.5:80/",
        "http://10.0.0.9:80/",
        "http://172.17.0.1:80/",
    ]
    assert network_urls(("10.0.0.9", 80)) == ["http://10.0.0.9:80/"]
    assert network_urls((LOOPBACK, 80)) == []
