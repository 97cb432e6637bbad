# Has Ansible save the outputs that a playbook gives to set_stats or set_fact.
tosca_ansible_outputs() {
  export ANSIBLE_CALLBACK_PLUGINS="$tosca_state/ansible"
  mkdir -p "$ANSIBLE_CALLBACK_PLUGINS"
  printf %s '
import json, os
from ansible.plugins.callback import CallbackBase
class CallbackModule(CallbackBase):
    CALLBACK_VERSION, CALLBACK_TYPE, CALLBACK_NAME = 2.0, "aggregate", "tosca"
    def v2_runner_on_ok(self, result):
        found = dict(result._result.get("ansible_facts", {}))
        found.update(result._result.get("ansible_stats", {}).get("data", {}))
        for name in set(os.environ["TOSCA_OUTPUT_NAMES"].split()) & set(found):
            value = found[name]
            with open(os.path.join(os.environ["TOSCA_OUTPUTS"], name), "wb") as out:
                out.write((value if isinstance(value, str) else json.dumps(value)).encode())
' >"$ANSIBLE_CALLBACK_PLUGINS/tosca.py"
}
