tosca_definitions_version: tosca_simple_yaml_1_3

metadata: {template_name: "Names: ünïcode & more"}

description: Names that are alike once made valid, too long, reserved, or read as other types by YAML 1.1.

topology_template:
  node_templates:
    web_server: {type: tosca.nodes.Compute}
    web-server: {type: tosca.nodes.Compute}
    Web_Server: {type: tosca.nodes.Compute}
    kubernetes: {type: tosca.nodes.Compute}
    "no": {type: tosca.nodes.Compute}
    "1e3": {type: tosca.nodes.Compute}
    東京: {type: tosca.nodes.Compute}
    a_server_whose_name_is_far_too_long_for_a_stateful_set_or_a_service:
      type: tosca.nodes.Compute
      capabilities:
        scalable:
          properties: {min_instances: 1, max_instances: 2, default_instances: 2}
      requirements:
        - local_storage:
            node: a_volume_whose_name_is_far_too_long_for_a_volume_of_a_pod_as_well
            relationship:
              type: tosca.relationships.AttachesTo
              properties: {location: /srv/my data}
    a_volume_whose_name_is_far_too_long_for_a_volume_of_a_pod_as_well:
      type: tosca.nodes.Storage.BlockStorage
      properties: {name: data, size: 1 GiB}

  outputs:
    where is/it?:
      value: {get_attribute: [東京, private_address]}
