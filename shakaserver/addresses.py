"""The names by which players can reach a server."""

import ipaddress
import socket

import ifaddr


def reachable_hosts(bound: str) -> list[str]:
    """The addresses that lead to a socket bound to `bound`, as they are written in a URL."""
    address = ipaddress.ip_address(bound)
    if address.version == 6:
        return ["[::1]" if address.is_unspecified else f"[{address}]"]
    if not address.is_unspecified:
        return [bound]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return list(dict.fromkeys(["127.0.0.1", *(ip for ip in found if isinstance(ip, str))]))


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
