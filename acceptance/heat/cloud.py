"""A pretend cloud for Heat's resource plugins.

A plugin that would call OpenStack keeps its schema, its translation rules and
its validation. Only the calls are replaced: creating records the properties,
and attributes are derived from them.
"""

import base64
import email
import ipaddress
import uuid
from collections.abc import Iterator
from typing import Any
from unittest import mock

import yaml
from heat.engine import environment, resources

Json = dict[str, Any]

NOVA_USER_DATA_LIMIT = 65535
# Addresses on networks that the stack does not create come from here (RFC 5737).
FOREIGN = ipaddress.ip_network("198.51.100.0/24")
PUBLIC = ipaddress.ip_network("203.0.113.0/24")
# These need no cloud, so the real plugins run.
REAL_TYPES = {
    "OS::Heat::" + name
    for name in ("AutoScalingGroup", "CloudConfig", "MultipartMime", "ResourceGroup", "SoftwareConfig", "Value")
}


def without_nulls(value: Any) -> Any:
    """Return properties without the ones that Heat filled in as unset."""
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return value


class Cloud:
    """What has been created, with the checks that Neutron and Nova would make."""

    def __init__(self) -> None:
        self.properties: dict[str, Json] = {}
        self.attributes: dict[str, Json] = {}
        self.leased: set[tuple[str, str]] = set()

    def create(self, kind: str, properties: Json) -> str:
        identifier = str(uuid.uuid4())
        self.properties[identifier] = properties
        self.attributes[identifier] = self.derive(kind, identifier, properties)
        return identifier

    def update(self, kind: str, identifier: str, properties: Json) -> None:
        if properties.get("fixed_ips") != self.properties[identifier].get("fixed_ips"):
            self.attributes[identifier] = self.derive(kind, identifier, properties)
        self.properties[identifier] = properties

    def derive(self, kind: str, identifier: str, properties: Json) -> Json:
        if kind == "OS::Neutron::Port":
            asked = properties.get("fixed_ips") or [{}]
            leases = [self.lease(ip.get("subnet", ""), ip.get("ip_address")) for ip in asked]
            return {"fixed_ips": [{"ip_address": ip} for ip in leases], "mac_address": "fa:16:3e:00:00:01"}
        if kind == "OS::Neutron::FloatingIP":
            return {"floating_ip_address": self.lease("public", None)}
        if kind == "OS::Octavia::LoadBalancer":
            return {"vip_address": self.lease(properties["vip_subnet"], None), "vip_port_id": identifier}
        if kind == "OS::Heat::WaitConditionHandle":
            return {"curl_cli": f"curl -X POST http://127.0.0.1/{identifier}"}
        return {}

    def lease(self, subnet: str, wanted: str | None) -> str:
        cidr = self.properties.get(subnet, {}).get("cidr")
        network = ipaddress.ip_network(cidr) if cidr else PUBLIC if subnet == "public" else FOREIGN
        if wanted and cidr and ipaddress.ip_address(wanted) not in network:
            raise ValueError(f"{wanted} is not in {network}")
        # From the top, away from the addresses that templates fix.
        candidates = [wanted] if wanted else (str(network[-n]) for n in range(2, network.num_addresses))
        for address in candidates:
            if (subnet, address) not in self.leased:
                self.leased.add((subnet, address))
                return address
        raise ValueError(f"{wanted or 'every address'} in {network} is taken")


class Pretend:
    """Goes before a plugin's class, and replaces its calls to the cloud."""

    cloud = Cloud()

    def client(self: Any, *_args: Any, **_kwargs: Any) -> mock.MagicMock:
        return mock.MagicMock()

    def client_plugin(self: Any, *_args: Any, **_kwargs: Any) -> mock.MagicMock:
        plugin = mock.MagicMock()
        plugin.absolute_limits.return_value = {"maxServerMeta": 128}
        return plugin

    def translate_properties(self: Any, properties: Any, *_args: Any, **_kwargs: Any) -> None:
        # Names are not looked up, so they stay what the template said.
        self.plugin.translate_properties(self, properties, client_resolve=False)

    def action_handler_task(self: Any, action: str, args: Any = None, **_kwargs: Any) -> Iterator[None]:
        if action == self.CREATE:
            self.validate()  # Now every reference has its value.
            self.resource_id_set(Pretend.cloud.create(self.type(), without_nulls(dict(self.properties))))
        elif action == self.UPDATE:
            properties = args[0].properties(self.properties_schema, self.context)
            self.translate_properties(properties)
            Pretend.cloud.update(self.type(), self.resource_id, without_nulls(dict(properties)))
        yield

    def prepare_for_replace(self: Any) -> None:
        """No port has to be taken off a server first."""

    def get_reference_id(self: Any) -> str:
        return str(self.resource_id or self.name)

    def get_attribute(self: Any, key: str, *path: Any) -> Any:
        if self.type() != "OS::Heat::SoftwareDeployment":
            return self.plugin.get_attribute(self, key, *path)
        config = self.rpc_client().show_software_config(self.context, self.properties["config"])
        if key not in (output["name"] for output in config["outputs"] or []):
            raise ValueError(f"{self.name} has no output {key}")
        return f"{key} of {self.name}"

    def _resolve_any_attribute(self: Any, name: str) -> Any:
        if self.resource_id not in Pretend.cloud.properties:
            return None
        known = Pretend.cloud.properties[self.resource_id] | Pretend.cloud.attributes[self.resource_id]
        return known.get(name, f"{name} of {self.name}")

    def _validate_image_flavor(self: Any, *_args: Any) -> None:
        """Only Glance and Nova know whether the image fits the flavor."""

    def metadata_update(self: Any, *_args: Any, **_kwargs: Any) -> None:
        """No agent polls for metadata."""


class Anything:
    """A constraint in place of those that look a name up in the cloud."""

    def validate(self, _value: Any, _context: Any) -> bool:
        return True


def install() -> None:
    """Put the pretend cloud behind every plugin that needs one."""
    env = resources.global_env()
    for kind, info in env.registry._registry.items():
        if isinstance(info, environment.ClassResourceInfo):
            members: Json = {"is_service_available": classmethod(lambda _cls, _context: (True, None))}
            if kind in REAL_TYPES:
                info.value.is_service_available = members["is_service_available"]
            else:
                info.value = type(info.value.__name__, (Pretend, info.value), members | {"plugin": info.value})
    for name, constraint in list(env.constraints.items()):
        if ".clients." in constraint.__module__:
            env.register_constraint(name, Anything)


def read_user_data(text: str) -> Json:
    """Return the files, in base64, and the commands that cloud-init would find."""
    if len(base64.b64encode(text.encode())) > NOVA_USER_DATA_LIMIT:
        raise ValueError("the user data is over Nova's limit")
    parts = [text]
    message = email.message_from_string(text)
    if message.is_multipart():
        payloads = [part.get_payload(decode=True) for part in message.walk() if not part.is_multipart()]
        parts = [payload.decode() for payload in payloads if isinstance(payload, bytes)]
    files: dict[str, str] = {}
    commands: list[Any] = []
    for part in parts:
        config = yaml.safe_load(part) if part.startswith("#cloud-config") else {}
        commands += config.get("runcmd", [])
        for entry in config.get("write_files", []):
            content = entry["content"]  # Anything but a string fails here, as in cloud-init.
            encoded = content if entry.get("encoding") == "b64" else base64.b64encode(content.encode()).decode()
            files[entry["path"]] = "".join(encoded.split())
    return {"parts": parts, "files": files, "commands": commands}
