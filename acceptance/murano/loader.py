"""Loads packages with Murano's own code, offline.

Each line of standard input is a JSON request: the "package", and the "answers"
that a user types into its form. Each line of standard output is the report on
one: the form, and what Murano would send to Heat.
"""

import json
import logging
import sys
import warnings
from pathlib import Path
from typing import Any

warnings.simplefilter("ignore")

from murano.common import config  # It registers the options that the rest reads.
from murano.common.engine import ContextManager
from murano.dsl.contracts import contracts
from murano.engine import yaql_yaml_loader
from murano.packages import load_utils
from muranopkgcheck.manager import Manager

Json = dict[str, Any]


def enforce(contract: Any, value: Any, runtime: Any) -> Any:
    """Return a value as Murano's engine passes it on, or raise."""
    context = contracts.Contract._prepare_transform_context(runtime, True).create_child_context()
    context["$"] = value
    context["root_context"] = ContextManager().create_root_context(runtime)
    return contract(context)


def typed(field: Json, answers: Json) -> Any:
    """Return what the dashboard would submit for a field."""
    value = answers.get(field["name"], field.get("initial"))
    if value is None:
        return None
    if isinstance(value, (list, dict)):
        raise TypeError(f"the field {field['name']} cannot show {value!r}")
    if field["type"] == "integer":
        return int(str(value))
    return bool(value) if field["type"] == "boolean" else str(value)


def load(path: str, answers: Json) -> Json:
    if Path(path).stat().st_size > config.CONF.murano.package_size_limit << 20:
        raise ValueError("the package is too large")
    for issue in Manager(path, quiet_load=True).validate():
        if issue.is_error():
            raise ValueError(f"murano-pkg-check: {issue.code} {issue.message}")
    with load_utils.load_from_file(path, drop_dir=True) as package:
        parse = yaql_yaml_loader.get_loader(str(package.runtime_version))
        (ui,) = parse(package.ui, "ui")
        (definition,) = parse(*package.get_class(package.full_name))
        # The first form asks for the application's name.
        fields = [field for form in ui["Forms"][1:] for group in form.values() for field in group["fields"]]
        rules = definition["Properties"]["templateParameters"]["Contract"]
        values = {field["name"]: typed(field, answers) for field in fields}
        body = definition["Methods"]["deploy"]["Body"]
        (files,) = (value for step in body if isinstance(step, dict) for key, value in step.items() if str(key) == "$files")
        return {
            "name": package.display_name,
            "logo": len(package.logo),
            "fields": [{key: field.get(key) for key in ("name", "label", "type", "required")} for field in fields],
            "parameters": {
                name: enforce(rules[name], value, package.runtime_version) for name, value in values.items() if value is not None
            },
            "template": Path(package.get_resource(package.full_name)).read_text("utf-8"),
            "files": {name: Path(package.get_resource(f"HotFiles/{name}")).read_text("utf-8") for name in files},
        }


def main() -> None:
    logging.disable(logging.CRITICAL)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            report = load(request["package"], request["answers"] or {})
        except Exception as error:  # noqa: BLE001 - Whatever Murano raises is its verdict.
            report = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(report), flush=True)


if __name__ == "__main__":
    main()
